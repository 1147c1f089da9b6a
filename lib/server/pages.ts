import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Actor } from "@/lib/actor";
import { toAppError } from "@/lib/errors";
import type { Access } from "@/lib/http/access";
import { serveWith, toRequest } from "./node-adapter";
import { localeOf, textResponse } from "./responses";

export interface Pages {
  /** Next's development mode needs eval and inline styles. */
  dev: boolean;
  render(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void>;
}

/** No upgrade-insecure-requests: plain HTTP on a local network has to work. */
function contentSecurityPolicy(nonce: string, dev: boolean): string {
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${dev ? " 'unsafe-eval'" : ""}`,
    `style-src 'self' ${dev ? "'unsafe-inline'" : `'nonce-${nonce}'`}`,
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** In plain text, since no page can be drawn. After an outage the browser comes back by itself. */
function refusalPage(cause: unknown, request: Request): Response {
  const error = toAppError(cause);
  if (error.code === "internal") console.error(cause);
  const response = textResponse(error.toWire(localeOf(request)).message, error.status);
  if (error.status === 503) response.headers.set("refresh", "5");
  return response;
}

/** The redirect that trades a link's token for a cookie, where the link has one. */
function tokenRedirect(request: Request, access: Access): Response | null {
  const url = new URL(request.url);
  const token = url.searchParams.get("token");
  if (token === null) return null;
  url.searchParams.delete("token");
  // A path that starts with two slashes would send the browser to another site.
  const headers = new Headers({
    location: url.pathname.replace(/^\/+/, "/") + url.search,
    "cache-control": "no-store",
  });
  const cookie = access.signIn(request, token);
  if (cookie) headers.set("set-cookie", cookie);
  return new Response(null, { status: 303, headers });
}

/** Who asks for the page, or the answer that they get in its place. */
async function admit(request: Request, access: Access): Promise<Actor | null | Response> {
  access.checkSource(request);
  const redirect = tokenRedirect(request, access);
  if (redirect) return redirect;
  const actor = await access.identify(request);
  return actor?.role === "owner" || actor?.role === "student" ? actor : null;
}

export async function servePage(
  pages: Pages,
  access: Access,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  const request = toRequest(incoming);
  const actor = await admit(request, access).catch((error: unknown) => refusalPage(error, request));
  if (actor instanceof Response) return serveWith(async () => actor, incoming, outgoing);

  if (actor) incoming.headers["x-soulscope-actor"] = JSON.stringify(actor);
  else delete incoming.headers["x-soulscope-actor"];

  const nonce = randomBytes(18).toString("base64");
  const policy = contentSecurityPolicy(nonce, pages.dev);
  incoming.headers["x-nonce"] = nonce;
  // Next takes the nonce for its own scripts from this request header.
  incoming.headers["content-security-policy"] = policy;
  outgoing.setHeader("content-security-policy", policy);
  outgoing.setHeader("x-content-type-options", "nosniff");
  outgoing.setHeader("referrer-policy", "same-origin");
  await pages.render(incoming, outgoing);
}
