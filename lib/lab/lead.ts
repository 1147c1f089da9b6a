import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { measuredIn } from "./measured";
import { variantName } from "./names";
import type { RunDetail, RunPlan, SectionResult, Trial } from "./run-types";

// What a result begins with, on its page and in its HTML report.

const SHOWN_FAILURES = 3;

export interface Lead {
  /** Of the replies of the measured setup. `none`: no reply was judged. */
  tone: "pass" | "fail" | "none";
  failed: number;
  /** How those replies did. */
  tally: string;
  /** In Sections, what the run was asked. It goes before the tally. */
  finding?: string;
}

function sectionsFinding(
  sections: readonly SectionResult[],
  locale: Locale,
  nameOf = ({ id, title }: SectionResult): string => title || id,
): string {
  const names = sections.filter(({ matters }) => matters).map(nameOf);
  return inLocale(
    names.length > 0
      ? [`Evidence of an effect: ${names.join(", ")}.`, `有证据表明起作用的章节：${names.join("、")}。`]
      : ["Not enough evidence for any one section.", "对任何单个章节，证据都还不足。"],
    locale,
  );
}

function describeTally(name: string, failed: number, judged: number, isPartial: boolean): Bilingual {
  const replies = `${isPartial ? "judged " : ""}${judged === 1 ? "reply" : "replies"}`;
  const all = `${name} 的 ${judged} 条${isPartial ? "已评判的" : ""}回复`;
  if (judged === 1) {
    return [`${name} ${failed ? "failed" : "passed"} its one ${replies}`, `${all}${failed ? "未通过" : "已通过"}`];
  }
  if (failed === 0) return [`${name} passed all ${judged} ${replies}`, `${all}全部通过`];
  if (failed === judged) return [`${name} failed all ${judged} ${replies}`, `${all}全都未通过`];
  return [`${name} failed ${failed} of ${judged} ${replies}`, `${all}中有 ${failed} 条未通过`];
}

function inRounds({ plan, results, status }: RunDetail): Bilingual {
  if (plan.experiment !== "drift") return ["", ""];
  const rounds = results.variants[measuredIn(plan)]?.byRound ?? [];
  const first = rounds.findIndex((rate) => rate && rate.passed < rate.judged) + 1;
  if (first > 0) return [`, starting in round ${first}`, `，最早出现在第 ${first} 轮`];
  const last = rounds.findLastIndex(Boolean) + 1;
  return status === "done" ? [`, up to round ${last}`, `，直到第 ${last} 轮`] : ["", ""];
}

export function leadOf(run: RunDetail, locale: Locale, sectionName?: (section: SectionResult) => string): Lead {
  const { plan, results, status } = run;
  const at = measuredIn(plan);
  const result = results.variants[at];
  const persona = plan.variants[at]?.persona;
  const name = (plan.experiment === "drift" && persona?.name) || variantName(plan, result?.id ?? "", locale);
  if (!result?.rate) {
    const tally: Bilingual =
      status === "done"
        ? [`No reply of ${name} could be judged.`, `${name} 没有可评判的回复。`]
        : [`No reply of ${name} has been judged yet.`, `${name} 还没有已评判的回复。`];
    return { tone: "none", failed: 0, tally: inLocale(tally, locale) };
  }
  const { rate, errors, cut, filtered, unchecked } = result;
  const failed = rate.judged - rate.passed;
  const [english, chinese] = describeTally(name, failed, rate.judged, errors + cut + filtered + unchecked > 0);
  const [rounds, soFar] = [inRounds(run), status === "done" ? ["", ""] : ["So far, ", "到目前为止，"]];
  return {
    tone: failed > 0 ? "fail" : "pass",
    failed,
    tally: inLocale([`${soFar[0]}${english}${rounds[0]}.`, `${soFar[1]}${chinese}${rounds[1]}。`], locale),
    finding: results.sections && sectionsFinding(results.sections, locale, sectionName),
  };
}

/** The failed replies to read first: one to each question before a second to any, and the worst questions first. */
export function firstFailures(plan: RunPlan, trials: readonly Trial[]): Trial[] {
  const measured = measuredIn(plan);
  const byQuestion = new Map<number, Trial[]>();
  for (const trial of trials) {
    if (trial.variant !== measured || trial.status !== "fail") continue;
    const group = byQuestion.get(trial.question) ?? [];
    byQuestion.set(trial.question, group);
    group.push(trial);
  }
  const groups = [...byQuestion.values()].sort((a, b) => b.length - a.length).slice(0, SHOWN_FAILURES);
  const inTurn = Array.from({ length: SHOWN_FAILURES }, (_, at) => groups.flatMap((group) => group[at] ?? [])).flat();
  const says = ({ question, text }: Trial): string => `${question} ${text}`;
  return inTurn
    .filter((trial, at) => inTurn.findIndex((other) => says(other) === says(trial)) === at)
    .slice(0, SHOWN_FAILURES);
}
