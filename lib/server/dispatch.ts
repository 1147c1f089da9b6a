import { seatOf } from "@/lib/classroom/students";
import { AppError } from "@/lib/errors";
import type { Access } from "@/lib/http/access";
import { keepSmall } from "@/lib/http/body";
import { getKey } from "@/lib/publish/keys";
import type { App } from "./app";
import { mayAnswer, preflight, requireKeyFor } from "./cors";
import { comesAsOutsider, notFor, refusalOf, visitorRequired } from "./refusals";
import { errorResponse, jsonResponse, localeOf } from "./responses";
import type { Route } from "./route";
import { routes } from "./routes";
import { signInRoute } from "./routes/session";
import { forStranger } from "./stranger-errors";

export type Handler = (request: Request) => Promise<Response>;

function fits(pattern: string[], segments: string[]): boolean {
  if (pattern.length !== segments.length) return false;
  return pattern.every((part, index) => (part.startsWith(":") ? segments[index] !== "" : part === segments[index]));
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new AppError("bad_request", 400, [
      `"${segment}" in the address is not valid percent-encoding. Encode it as UTF-8.`,
      `地址中的“${segment}”不是有效的百分号编码。请按 UTF-8 编码。`,
    ]);
  }
}

function noSuchRoute(request: Request, path: string, methods: string[]): Response {
  if (methods.length === 0) {
    throw new AppError("not_found", 404, [
      `There is no route ${path}. Check the address.`,
      `没有 ${path} 这个接口。请检查地址。`,
    ]);
  }
  const allowed = [...new Set(methods)].join(", ");
  const error = new AppError("method_not_allowed", 405, [
    `${path} does not take ${request.method}. Use ${allowed}.`,
    `${path} 不支持 ${request.method}。请使用 ${allowed}。`,
  ]);
  const response = errorResponse(error, request);
  response.headers.set("allow", allowed);
  return response;
}

/** Answers /api and /v1 from the route table, and never rejects. Of two routes that fit, the more literal wins. */
export function createHandler(app: App, access: Access, table: Route[] = routes): Handler {
  const patterns = [signInRoute(access), ...table]
    .map((route) => ({ route, pattern: route.path.split("/") }))
    .sort((a, b) => a.route.path.split(":").length - b.route.path.split(":").length);

  async function dispatch(request: Request, shareWith: (origin: string) => void): Promise<unknown> {
    const origin = access.foreignOrigin(request);
    if (origin !== undefined) {
      if (!(await mayAnswer(app.db, request, origin))) access.checkSource(request);
      shareWith(origin);
      if (request.method === "OPTIONS") return preflight(request);
    }
    const actor = await access.identify(request);
    if (origin !== undefined) await requireKeyFor(app.db, actor, origin);
    const isOutsider = actor?.role === "visitor" || actor?.role === "key";
    if (actor?.role !== "owner") keepSmall(request);
    const url = new URL(request.url);
    const segments = url.pathname.split("/");
    const candidates = patterns.filter(({ pattern }) => fits(pattern, segments));
    const method = request.method === "HEAD" ? "GET" : request.method;
    const match = candidates.find(({ route }) => route.method === method);
    if (!match) {
      const isOpen = candidates.some(({ route }) => route.access === "anyone");
      if (!actor && !isOpen) throw refusalOf(request);
      const methods = candidates.map(({ route }) => route.method);
      return noSuchRoute(request, url.pathname, methods);
    }
    const { route, pattern } = match;
    const param = (name: string): string => {
      const segment = segments[pattern.indexOf(`:${name}`)];
      if (segment === undefined) throw new Error(`${route.path} has no :${name}`);
      return decodeSegment(segment);
    };
    const context = { app, request, url, locale: localeOf(request), param };
    if (route.access === "anyone") return route.handle({ ...context, actor: isOutsider ? null : actor });
    const { app: _, ...incoming } = context;
    const { publisher } = app;
    if (route.access === "visitor") {
      if (actor?.role !== "visitor") throw visitorRequired();
      return route.handle({ ...incoming, publisher, visitor: { id: actor.id, via: "page" } });
    }
    const key = actor?.role === "key" && route.access === "client" ? await getKey(app.db, actor.id) : undefined;
    if (key && route.access === "client") return route.handle({ ...incoming, publisher, key });
    if (!actor || isOutsider) throw refusalOf(request);
    if (actor.role === "owner") {
      if (route.access === "student") throw notFor(["a student", "学生"]);
      if (route.access === "client") return route.handle({ ...context, actor });
      if (route.access === "owner") return route.handle({ ...context, actor, token: access.token });
      return route.handle({ ...context, actor, whole: app });
    }
    if (route.access === "owner" || route.access === "client") throw notFor(["the teacher", "老师"]);
    const { classroom } = app;
    classroom.traffic.count(actor.id);
    const seat = await seatOf(app.db, actor.id);
    if (route.access === "student") return route.handle({ ...context, classroom, seat });
    return route.handle({ ...context, actor, app: classroom.servicesFor(seat), whole: app });
  }

  return async (request) => {
    let reader: string | undefined;
    const response = await dispatch(request, (origin) => {
      reader = origin;
    })
      .then((result) => (result instanceof Response ? result : jsonResponse(result)))
      .catch((error: unknown) => errorResponse(comesAsOutsider(request) ? forStranger(error) : error, request));
    if (!response.headers.has("cache-control")) response.headers.set("cache-control", "no-store");
    response.headers.set("x-content-type-options", "nosniff");
    response.headers.set("cross-origin-resource-policy", "same-origin");
    if (reader) response.headers.set("access-control-allow-origin", reader);
    if (reader) response.headers.append("vary", "origin");
    return response;
  };
}
