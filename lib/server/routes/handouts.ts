import type { Route } from "../route";

export const handoutRoutes: Route[] = [];
