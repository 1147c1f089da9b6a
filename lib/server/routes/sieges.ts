import type { Route } from "../route";

export const siegeRoutes: Route[] = [];
