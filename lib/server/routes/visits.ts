import type { Route } from "../route";

export const visitRoutes: Route[] = [];
