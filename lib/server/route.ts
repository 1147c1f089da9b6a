import type { Actor } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import type { Classroom } from "@/lib/classroom/classroom";
import type { Seat } from "@/lib/classroom/students";
import type { KeySummary } from "@/lib/publish/keys";
import type { Publisher } from "@/lib/publish/publisher";
import type { Visitor } from "@/lib/publish/types";
import type { Locale } from "@/lib/text/locale";
import type { App } from "./app";

interface Incoming {
  request: Request;
  url: URL;
  locale: Locale;
  /** The decoded value of a `:name` in the route's path. */
  param(name: string): string;
}

export interface RouteContext<Who = Actor, Parts = App> extends Incoming {
  app: Parts;
  actor: Who;
}

export interface OwnerContext extends RouteContext {
  /** The owner's token. Null where the person at the machine is the owner. */
  token: string | null;
}

/** A key's holder is handed the publisher alone, and so cannot reach the workspace by a slip. */
export type Client = { key?: undefined; app: App; actor: Actor } | { key: KeySummary; publisher: Publisher };

/**
 * A handler may return a Response, or any other value to have it sent as JSON. It refuses by throwing an AppError.
 * A `member` is the owner or a student. Its `app` holds only what that actor may touch; `whole` is for what the
 * teacher shares on purpose, such as lessons. A `client` is the owner, or the holder of a persona's key.
 */
export type Route = { method: "GET" | "POST" | "PUT" | "DELETE"; path: string } & (
  | { access: "owner"; handle(context: OwnerContext): unknown }
  | { access: "member"; handle(context: RouteContext<Actor, Services> & { whole: App }): unknown }
  | { access: "student"; handle(context: Incoming & { classroom: Classroom; seat: Seat }): unknown }
  | { access: "visitor"; handle(context: Incoming & { publisher: Publisher; visitor: Visitor }): unknown }
  | { access: "client"; handle(context: Incoming & Client): unknown }
  | { access: "anyone"; handle(context: RouteContext<Actor | null>): unknown }
);
