import type { Route } from "../route";
import { sandboxPage } from "../sandbox-page";

// Open to anyone, since it holds no data and a sandboxed frame may be sent no cookie.
export const sandboxRoutes: Route[] = [{ method: "GET", path: "/api/sandbox", access: "anyone", handle: sandboxPage }];
