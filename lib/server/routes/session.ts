import { z } from "zod";
import { OWNER } from "@/lib/actor";
import { AppError } from "@/lib/errors";
import type { Access } from "@/lib/http/access";
import { readJson } from "@/lib/http/body";
import { jsonResponse } from "../responses";
import type { Route } from "../route";

const signInSchema = z.object({ token: z.string().max(4096) });

export const sessionRoutes: Route[] = [
  { method: "GET", path: "/api/health", access: "anyone", handle: () => ({ ok: true }) },
  { method: "GET", path: "/api/session", access: "anyone", handle: ({ actor }) => ({ actor }) },
];

/** Not in the route table, because it alone needs the server's token. */
export function signInRoute(access: Access): Route {
  return {
    method: "POST",
    path: "/api/session",
    access: "anyone",
    async handle({ request }) {
      const { token } = await readJson(request, signInSchema);
      const cookie = access.signIn(request, token);
      if (!cookie) {
        throw new AppError("wrong_token", 401, [
          "That is not this server's token. Copy it from the terminal: it changes at each start unless SOULSCOPE_TOKEN fixes it.",
          "这不是本服务器的令牌。请从终端复制：除非用 SOULSCOPE_TOKEN 固定，令牌每次启动都会变。",
        ]);
      }
      const response = jsonResponse({ actor: OWNER });
      response.headers.set("set-cookie", cookie);
      return response;
    },
  };
}
