import { afterEach, expect, test, vi } from "vitest";
import { AppError } from "@/lib/errors";
import { type AccessOptions, createAccess } from "@/lib/http/access";
import type { App } from "./app";
import { createHandler } from "./dispatch";
import type { Route } from "./route";
import { routes } from "./routes";
import { sessionRoutes } from "./routes/session";

const get = (path: string, handle: (context: { param(name: string): string }) => unknown): Route => ({
  method: "GET",
  path,
  access: "owner",
  handle,
});
const TABLE = [
  ...sessionRoutes,
  get("/api/things/:id", ({ param }) => ({ id: param("id") })),
  get("/api/things/all", () => ["all"]),
  get("/api/refuse", () => Promise.reject(new AppError("name_taken", 409, ["Taken.", "已占用。"]))),
  get("/api/crash", () => Promise.reject(new Error("boom"))),
];

function client(options: Partial<AccessOptions> = {}, table = TABLE) {
  const handler = createHandler({} as App, createAccess({ host: "127.0.0.1", ...options }), table);
  return (path: string, init?: RequestInit) => handler(new Request(`http://127.0.0.1:3000${path}`, init));
}

afterEach(() => vi.restoreAllMocks());

test("sends a handler's value as JSON that is never cached, with the parameters decoded", async () => {
  const response = await client()("/api/things/%E7%8C%AB%2Fx");
  expect(await response.json()).toEqual({ id: "猫/x" });
  expect(response.headers.get("cache-control")).toBe("no-store");
});

test("prefers a literal path to a parameter", async () => {
  expect(await (await client()("/api/things/all")).json()).toEqual(["all"]);
});

test.each([
  ["GET", "/api/nothing", 404, "not_found"],
  ["GET", "/api/things/", 404, "not_found"],
  ["GET", "/api/things/%E7", 400, "bad_request"],
  ["DELETE", "/api/things/1", 405, "method_not_allowed"],
])("%s %s is refused with %i", async (method, path, status, code) => {
  const response = await client()(path, { method });
  expect([response.status, (await response.json()).error.code]).toEqual([status, code]);
});

test("words a refusal in the reader's language, and logs internal errors only", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => undefined);
  const refusal = await client()("/api/refuse", { headers: { "accept-language": "zh-CN,en;q=0.5" } });
  expect([refusal.status, await refusal.json()]).toEqual([409, { error: { code: "name_taken", message: "已占用。" } }]);
  expect(log).not.toHaveBeenCalled();
  expect((await client()("/api/crash")).status).toBe(500);
  expect(log).toHaveBeenCalledOnce();
});

test.each([
  [{ host: "localhost:3000" }, 200],
  [{ host: "[::1]:3000", origin: "http://[::1]:3000" }, 200],
  [{ origin: "http://localhost:3000" }, 200],
  [{ host: "other.example:3000" }, 403],
  [{ host: "127.0.0.1.other.example" }, 403],
  [{ host: "other.example@localhost" }, 403],
  [{ host: "" }, 403],
  [{ origin: "http://other.example" }, 403],
  [{ origin: "http://127.0.0.1:3001" }, 403],
  [{ origin: "null" }, 403],
])("on loopback, %j gets %i", async (headers, status) => {
  expect((await client()("/api/things/1", { headers })).status).toBe(status);
});

test.each([{ host: "0.0.0.0" }, { token: "secret" }, { publicUrl: new URL("https://chat.example") }])(
  "with %j, no route but health, session, join and lessons answers a stranger",
  async (options) => {
    const send = client(options, routes);
    const guarded = routes.filter(({ path }) => !/^\/api\/(health|session|join|lessons)$/.test(path));
    for (const { method, path } of guarded) expect((await send(path, { method })).status, path).toBe(401);
    expect((await send("/api/nothing")).status).toBe(401);
    expect((await send("/api/health")).status).toBe(200);
    expect(await (await send("/api/session")).json()).toEqual({ actor: null });
  },
);

test("on a network, takes the Bearer token under any Host, but from no foreign Origin", async () => {
  const send = client({ host: "0.0.0.0", token: "secret" });
  const status = async (headers: Record<string, string>) => (await send("/api/things/1", { headers })).status;
  expect(await status({ authorization: "Bearer secret", host: "desk:3000", origin: "http://desk:3000" })).toBe(200);
  expect(await status({ authorization: "Bearer secre" })).toBe(401);
  expect(await status({ authorization: "Bearer secret", origin: "http://other.example" })).toBe(403);
});

test("trades the token for a cookie, which is Secure behind an HTTPS proxy", async () => {
  const send = client({ token: "se;cret", publicUrl: new URL("https://chat.example") });
  const headers = { host: "chat.example", origin: "https://chat.example" };
  const signIn = (token: string) => send("/api/session", { method: "POST", headers, body: JSON.stringify({ token }) });
  expect((await signIn("wrong")).status).toBe(401);
  const cookie = (await signIn("se;cret")).headers.get("set-cookie") ?? "";
  expect(cookie).toMatch(/; HttpOnly; SameSite=Lax; Secure$/);
  const session = await send("/api/session", { headers: { ...headers, cookie: `a=b; ${cookie.split(";")[0]}` } });
  expect(await session.json()).toEqual({ actor: { role: "owner", id: "owner" } });
});
