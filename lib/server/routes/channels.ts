import type { Route } from "../route";

export const channelRoutes: Route[] = [];
