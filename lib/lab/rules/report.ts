import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import type { Workspace } from "@/lib/workspace/workspace";
import { counted } from "../labels";
import { mapPaced } from "../pace";
import { type CheckPlan, type FixPlan, isRulePlan, type RulePlan, type RunSummary, type Trial } from "../run-types";
import type { Runner } from "../runner";
import { allChecks, isAsk } from "../suite-types";
import { loadSuite } from "../suites/library";
import { countUnapplied, describeUnapplied } from "../unapplied";
import { judgeOf, notesOnGuards } from "../variant";
import { changesBetween } from "./changes";
import { enforceableOf } from "./enforceable";
import { isAccepted } from "./plan-types";
import type { Changes, FixFindings, RuleReplies, RuleReport, Shown } from "./report-types";
import { repliesOn, standingOf } from "./standing";
import { Subjects } from "./subjects";
import { sourceOf, subjectOf, withoutRules } from "./texts";
import { agreementWith, withVerdicts } from "./verdicts";

type Site = { db: Database; runner: Runner; workspace: Workspace };
type Opened = Omit<RunSummary, "plan"> & { plan: RulePlan; trials: Trial[] };

/** Replies beyond these are counted, and are in the run's export. */
const MOST_SHOWN = 50;

/** The judge's verdicts stand in it as they were given. */
export async function openRuleRun({ runner }: Site, id: string): Promise<Opened> {
  const { plan, ...run } = await runner.summary(id);
  if (isRulePlan(plan)) return { ...run, plan, trials: await runner.store.trials(id) };
  throw new AppError("not_found", 404, ["That run is no check, fix or shortening.", "那次运行不是检查、修复或精简。"]);
}

async function openCorrected(site: Site, id: string): Promise<Opened> {
  const run = await openRuleRun(site, id);
  return { ...run, trials: await withVerdicts(site.db, id, run.plan, run.trials) };
}

function shown({ suite }: RulePlan, trial: Trial): Shown {
  const { question: asked = "", history } = suite.tests[trial.question] ?? {};
  return { ...trial, asked, history };
}

/** With the checks of one rule, and the status that those give it. */
function shownFor(plan: RulePlan, subjects: Subjects, rule: number, trial: Trial): Shown {
  const grade = subjects.grade(rule, trial);
  const status = grade !== "undecided" ? grade : trial.ending === "filter" ? "filtered" : "cut";
  return shown(plan, { ...trial, status, checks: subjects.resultsFor(rule, trial) });
}

async function changesOf(site: Site, plan: CheckPlan, trials: Trial[]): Promise<Changes | undefined> {
  if (!plan.previous || !(await site.runner.store.find(plan.previous))) return undefined;
  const earlier = await openCorrected(site, plan.previous);
  if (earlier.plan.experiment !== "check") return undefined;
  const { compared, changes } = changesBetween({ plan: earlier.plan, trials: earlier.trials }, { plan, trials });
  const broke = changes.filter(({ kind }) => kind === "broke").length;
  const replies = changes.slice(0, MOST_SHOWN).map(({ rule, kind, before, after }) => ({
    rule,
    before: shown(earlier.plan, { ...before, status: kind === "broke" ? "pass" : "fail" }),
    after: shown(plan, { ...after, status: kind === "broke" ? "fail" : "pass" }),
  }));
  const [source, model] = [sourceOf(earlier.plan), subjectOf(earlier.plan).modelName];
  return compared > 0 ? { source, model, compared, fixed: changes.length - broke, broke, replies } : undefined;
}

function findingsOf(plan: FixPlan, subjects: Subjects, trials: readonly Trial[]): FixFindings {
  const { rule, ending, attempts, proof, split, samples } = plan;
  const unseen = trials.filter(({ sample }) => sample >= samples);
  const replies = unseen.flatMap((after) => {
    const before = unseen.find(
      ({ variant, question, sample }) => variant === 0 && question === after.question && sample === after.sample,
    );
    if (rule === undefined || !before || after.variant !== proof?.variant) return [];
    return { rule, before: shownFor(plan, subjects, rule, before), after: shownFor(plan, subjects, rule, after) };
  });
  const hasChanged = ({ before, after }: (typeof replies)[number]): number => Number(before.status !== after.status);
  replies.sort((a, b) => hasChanged(b) - hasChanged(a) || a.after.sample - b.after.sample);
  const tests = split && { seen: split.seen.length, unseen: split.unseen.length };
  return { rule, ending, attempts, proof, tests, replies: replies.slice(0, MOST_SHOWN) };
}

function remarksOn(plan: RulePlan, subjects: Subjects, trials: readonly Trial[]): Bilingual[] {
  const errors = trials.filter(({ error }) => error);
  const { error, errorZh = error } = errors[0] ?? {};
  const failed: Bilingual = [
    `${counted(errors.length, "call")} failed, and can be asked again. ${error}`,
    `有 ${errors.length} 次调用出错，可以重试。${errorZh}`,
  ];
  const strays = plan.suite.tests.length - subjects.testsOf(...subjects.rules).length;
  const unasked: Bilingual = [
    `Not asked: ${counted(strays, "test")} in the test set that ${strays === 1 ? "names" : "name"} no rule of this text.`,
    `未提问：测试集里有 ${strays} 个测试不对应当前文本的任何规则。`,
  ];
  const variants = [{ unapplied: countUnapplied(trials) }];
  const [english, chinese] = (["en", "zh"] as const).map((locale) => describeUnapplied(plan, { variants }, locale));
  return [
    ...(error ? [failed] : []),
    ...notesOnGuards(plan),
    ...plan.remarks,
    ...(strays > 0 && plan.experiment === "check" ? [unasked] : []),
    ...(english ?? []).map((text, at): Bilingual => [text, chinese?.[at] ?? text]),
  ];
}

function proposedBy(plan: RulePlan): string {
  if (plan.experiment === "fix") return sourceOf(plan, plan.ending === "fixed" ? plan.proof?.variant : 0);
  const cuts = plan.experiment === "shorten" ? (plan.cuts ?? []).filter(isAccepted) : [];
  return withoutRules(
    sourceOf(plan),
    cuts.flatMap(({ rule }) => plan.rules[rule] ?? []),
  );
}

export async function reportOn(site: Site, id: string): Promise<RuleReport> {
  const { plan, trials, ...run } = await openCorrected(site, id);
  const { experiment, suite, suiteVersion, duration } = plan;
  const [subjects, { persona, modelName }] = [new Subjects(plan), subjectOf(plan)];
  return {
    ...run,
    experiment,
    persona: persona.id,
    model: modelName,
    suite: suite.name,
    suiteVersion,
    duration,
    checked: persona.source,
    source: proposedBy(plan),
    rules: await mapPaced(plan.rules.entries(), ([rule, { from, to }]) => ({
      ...standingOf(plan, subjects, trials, rule),
      from,
      to,
    })),
    errors: trials.filter(({ error }) => error).length,
    remarks: remarksOn(plan, subjects, trials),
    agreement: allChecks(suite).some(isAsk) ? await agreementWith(site.db, judgeOf(plan)?.modelName ?? "") : undefined,
    ...(plan.experiment === "check" && { changes: await changesOf(site, plan, trials) }),
    ...(plan.experiment === "fix" && { fix: findingsOf(plan, subjects, trials), tokens: plan.proof?.tokens }),
    ...(plan.experiment === "shorten" && { cuts: plan.cuts, tokens: plan.tokens }),
  };
}

/** For each of these rules, failures first. */
export async function repliesTo(site: Site, id: string, rules?: readonly number[]): Promise<Map<number, RuleReplies>> {
  const { plan, trials, status } = await openCorrected(site, id);
  const subjects = new Subjects(plan);
  const mayEnforce = rules?.length === 1 && plan.experiment === "check" && status !== "running";
  // A test set that is gone or broken leaves the run's own copy.
  const current = mayEnforce ? await loadSuite(site.workspace, plan.suite.name).catch(() => undefined) : undefined;
  const entries = await mapPaced(rules ?? subjects.rules, async (rule): Promise<[number, RuleReplies]> => {
    const enforceable = mayEnforce ? await enforceableOf({ plan, trials, subjects, current }, rule) : undefined;
    const replies = repliesOn(plan, subjects, trials, rule);
    const listed = (some: Trial[]): Shown[] =>
      some
        .map((trial) => shownFor(plan, subjects, rule, trial))
        .sort((a, b) => Number(b.status === "fail") - Number(a.status === "fail"))
        .slice(0, MOST_SHOWN);
    return [rule, { with: listed(replies.with), without: listed(replies.without), enforceable }];
  });
  return new Map(entries);
}
