import type { Route } from "../route";

export const visitorRoutes: Route[] = [];
