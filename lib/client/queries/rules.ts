import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { RuleRequest } from "@/lib/lab/rules/plan";
import type { RuleCost, RuleReplies, RuleReport, Shown } from "@/lib/lab/rules/report-types";
import type { RulesIndex } from "@/lib/lab/rules/start";
import type { Confirmation, Objection } from "@/lib/lab/rules/wrong";
import { api } from "../api";
import { getQueryClient } from "./client";
import { GLANCE_MS, personaPath } from "./personas";
import { isGone, POLL_MS, poll, startOnce } from "./runs";

const rulesPath = (persona: string): string => `${personaPath(persona)}/rules`;

async function refresh(): Promise<void> {
  const client = getQueryClient();
  await Promise.all([
    client.invalidateQueries({ queryKey: ["runs"] }),
    client.invalidateQueries({ queryKey: ["suites"] }),
  ]);
}

/** Polled, since another tab or a terminal can check, and the test set can be edited on disk. */
export function useRulesIndex(persona: string): UseQueryResult<RulesIndex> {
  return useQuery({
    queryKey: ["runs", "of-persona", persona],
    queryFn: () => api<RulesIndex>(rulesPath(persona)),
    refetchInterval: ({ state }) => (state.data?.runs.check || state.error ? GLANCE_MS : false),
  });
}

export function useRuleReport(id: string | undefined): UseQueryResult<RuleReport> {
  return useQuery({
    queryKey: ["runs", id, "rules"],
    queryFn: () => poll<RuleReport>(`/api/runs/${id}/rules`),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => (state.data?.status === "running" && !isGone(state.error) ? POLL_MS : false),
  });
}

/** They are fetched again whenever `stamp` changes. */
export function useRuleReplies(id: string, rule: number, stamp: unknown): UseQueryResult<RuleReplies> {
  return useQuery({
    queryKey: ["runs", id, "rules", rule, stamp],
    queryFn: () => api(`/api/runs/${id}/rules/${rule}`),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export const costOfRun = (persona: string, body: RuleRequest): Promise<RuleCost> =>
  api(`${rulesPath(persona)}/plan`, { body });

export function useRuleCost(persona: string, body: RuleRequest): UseQueryResult<RuleCost> {
  return useQuery({ queryKey: ["plan", persona, body], queryFn: () => costOfRun(persona, body), gcTime: 0 });
}

export async function startRuleRun(persona: string, body: RuleRequest): Promise<RuleReport> {
  const report = await startOnce<RuleReport>(`${rulesPath(persona)}/runs`, body);
  getQueryClient().setQueryData(["runs", report.id, "rules"], report);
  await refresh();
  return report;
}

export async function giveVerdict(
  run: string,
  { variant, question, sample }: Shown,
  ask: unknown,
  pass: boolean,
): Promise<void> {
  await api(`/api/runs/${run}/verdicts`, { body: { variant, question, sample, ask, pass } });
  await refresh();
}

export async function object(persona: string, body: Objection): Promise<Confirmation> {
  const confirmation = await api<Confirmation>(`${rulesPath(persona)}/wrong`, { body });
  await refresh();
  return confirmation;
}
