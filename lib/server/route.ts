import type { Actor } from "@/lib/http/actor";
import type { Locale } from "@/lib/text/locale";
import type { App } from "./app";

export interface RouteContext<Who = Actor> {
  app: App;
  request: Request;
  url: URL;
  actor: Who;
  locale: Locale;
  /** The decoded value of a `:name` in the route's path. */
  param(name: string): string;
}

/** A handler may return a Response, or any other value to have it sent as JSON. It refuses by throwing an AppError. */
export type Route = { method: "GET" | "POST" | "PUT" | "DELETE"; path: string } & (
  | { access: "owner"; handle(context: RouteContext): unknown }
  | { access: "anyone"; handle(context: RouteContext<Actor | null>): unknown }
);
