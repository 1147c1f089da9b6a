import type { Route } from "../route";

export const lessonFileRoutes: Route[] = [];
