import type { Route } from "../route";
import { sandboxPage } from "../sandbox-page";

export const sandboxRoutes: Route[] = [{ method: "GET", path: "/api/sandbox", access: "member", handle: sandboxPage }];
