import { listPlans, loadPlan } from "@/lib/classroom/plans/library";
import type { Route } from "../route";

export const planRoutes: Route[] = [
  { method: "GET", path: "/api/plans", access: "owner", handle: ({ app, locale }) => listPlans(app.workspace, locale) },
  {
    method: "GET",
    path: "/api/plans/:id",
    access: "owner",
    handle: ({ app, locale, param }) => loadPlan(app.workspace, param("id"), locale),
  },
];
