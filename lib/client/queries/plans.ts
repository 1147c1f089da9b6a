import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Plan, PlanEdit, PlanSummary } from "@/lib/classroom/plans/format";
import { api, toWireError } from "../api";
import { getQueryClient } from "./client";
import { lessonsChanged } from "./lesson-files";

const pathOf = (id: string): string => `/api/plans/${encodeURIComponent(id)}`;

export const planHref = (id: string): string => `/lessons/plans/${encodeURIComponent(id)}`;

export function usePlans(): UseQueryResult<PlanSummary[]> {
  return useQuery({ queryKey: ["plans"], queryFn: () => api("/api/plans") });
}

/** Kept for the life of the tab, as a lesson is. */
export function usePlan(id: string): UseQueryResult<Plan> {
  return useQuery({ queryKey: ["plans", id], queryFn: () => api(pathOf(id)), gcTime: Number.POSITIVE_INFINITY });
}

export const startPlan = (title: string): Promise<{ id: string }> =>
  lessonsChanged(api("/api/plans", { body: { title } }));

export const deletePlan = (id: string): Promise<{ receipt: string }> =>
  lessonsChanged(api(pathOf(id), { method: "DELETE" }));

export type Entry = Plan["steps"][number] | Plan["missing"][number];

export const entriesOf = ({ steps, missing }: Plan): Entry[] =>
  [...steps, ...missing].sort((a, b) => a.position - b.position);

let lastChange: Promise<unknown> = Promise.resolve();

/**
 * Changes are saved one after the other. Each is worked out from the plan as it then is, so quick presses add up, and
 * what another tab did stays.
 */
export function changePlan(id: string, change: (plan: Plan) => Partial<PlanEdit>): Promise<void> {
  const client = getQueryClient();
  const save = async (): Promise<void> => {
    const plan = await api<Plan>(pathOf(id));
    const { title, period, version } = plan;
    const body = { title, period, steps: entriesOf(plan).map(({ ref }) => ref), ...change(plan), version };
    const saved = await api<Plan>(pathOf(id), { method: "PUT", body });
    await client.cancelQueries({ queryKey: ["plans", id] });
    client.setQueryData(["plans", id], saved);
  };
  const done = lastChange.then(() =>
    save().catch((error) => (toWireError(error).code === "version_conflict" ? save() : Promise.reject(error))),
  );
  lastChange = done.catch(() => client.invalidateQueries({ queryKey: ["plans", id] }));
  return done;
}
