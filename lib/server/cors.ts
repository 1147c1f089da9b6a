import type { Actor } from "@/lib/actor";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { getKey } from "@/lib/publish/keys";
import { findPublication, isListedOrigin } from "@/lib/publish/publications";

// Another site's pages may call /v1 with a key whose publication lists that site. Cookies never count there.

const PREFLIGHT_SECONDS = 600;

/** Whether that site may read the answer. A preflight carries no key, and a page must be able to read why it was refused. */
export async function mayAnswer(db: Database, request: Request, origin: string): Promise<boolean> {
  return new URL(request.url).pathname.startsWith("/v1/") && (await isListedOrigin(db, origin));
}

export function preflight(request: Request): Response {
  const asked = request.headers.get("access-control-request-headers") ?? "";
  const headers = {
    "access-control-allow-methods": "GET, POST",
    // SDKs send headers of their own.
    "access-control-allow-headers": /^[\w, -]*$/.test(asked) ? asked : "authorization, content-type",
    "access-control-max-age": String(PREFLIGHT_SECONDS),
  };
  return new Response(null, { status: 204, headers });
}

export async function requireKeyFor(db: Database, actor: Actor | null, origin: string): Promise<void> {
  const key = actor?.role === "key" ? await getKey(db, actor.id) : undefined;
  if (!key) {
    throw new AppError("wrong_key", 401, [
      "From another site, this needs a published persona's key, and one that has not been revoked.",
      "从别的网站调用时，需要已发布人设的密钥，且该密钥未被吊销。",
    ]);
  }
  if ((await findPublication(db, key.publication))?.settings.origins.includes(origin)) return;
  throw new AppError("foreign_origin", 403, [
    `This key may not be used from ${origin}. Its owner can list that site where the persona is published.`,
    `这个密钥不能在 ${origin} 上使用。密钥的所有者可以在人设的发布设置里添加该网站。`,
  ]);
}
