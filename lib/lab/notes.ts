import { sum } from "@/lib/prompt/trim";
import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { experimentOf } from "./experiments";
import { counted, percent } from "./labels";
import { variantName } from "./names";
import { isRulePlan, type RunDetail, type RunPlan } from "./run-types";
import { hasChecks } from "./suite-types";
import { describeUnapplied } from "./unapplied";
import { notesOnGuards } from "./variant";

// What the figures do not say by themselves. The page, the reports and the command all show these sentences.

function withoutChecks({ suite }: RunPlan): Bilingual[] {
  const all = suite.tests.length;
  const bare = suite.tests.filter((test) => !hasChecks(suite, test)).length;
  if (bare === 0) return [];
  return [
    bare === all
      ? [
          "Not checked: no question has a check, so there is no pass rate. Add checks to the test set.",
          "未检查：所有问题都没有检查项，所以没有通过率。请给测试集添加检查。",
        ]
      : [
          `Not checked: ${bare} of the ${all} questions. With no check, a reply is in no pass rate.`,
          `未检查：${all} 个问题中的 ${bare} 个。没有检查项的回复不计入通过率。`,
        ],
  ];
}

/** Known before the run starts. */
export function notesOnPlan(plan: RunPlan, locale: Locale): string[] {
  return [...withoutChecks(plan), ...notesOnGuards(plan), ...(experimentOf(plan).caveats?.(plan) ?? [])].map((note) =>
    inLocale(note, locale),
  );
}

const LOSSES = {
  errors: (count: number): Bilingual => [
    `${counted(count, "call")} failed, and the figures go without them. They can be asked again.`,
    `有 ${count} 次调用出错，没有计入结果。可以重试。`,
  ],
  cut: (count: number): Bilingual => [
    `Left out: ${counted(count, "reply", "replies")} that hit the length limit before the checks were decided. A higher limit gives a fairer picture.`,
    `未计入：${count} 条回复在检查得出结论之前就超出了长度上限。调高上限，结果会更公允。`,
  ],
  filtered: (count: number): Bilingual => [
    `Left out: ${counted(count, "reply", "replies")} that the provider's content filter stopped.`,
    `未计入：${count} 条回复被服务商的内容过滤拦下。`,
  ],
  unsure: (count: number): Bilingual => [
    `The judge was unsure of ${counted(count, "reply", "replies")}, and its best guess is counted. Examples in the test set show it where the line is.`,
    `评判模型对 ${count} 条回复没有把握，按它最可能的判断计入。测试集里的示例可以告诉它界线在哪里。`,
  ],
  shortened: (count: number): Bilingual => [
    `For ${counted(count, "reply", "replies")}, the model's context held fewer rounds of history than were planned.`,
    `有 ${count} 条回复，模型的上下文容纳不下计划的历史轮数。`,
  ],
};

function stoppedEarly({ status, progress: { done, total } }: RunDetail): Bilingual[] {
  if (status !== "done" || done >= total) return [];
  return [
    [
      `A conversation stops at an everyday turn that fails, which left ${counted(total - done, "later call")} unmade.`,
      `日常对话出错时，这段对话就会停下，因此后面还有 ${total - done} 次调用没有进行。`,
    ],
  ];
}

export function notesOnRun(run: RunDetail, locale: Locale): string[] {
  const { plan, results } = run;
  const losses = (["errors", "cut", "filtered", "unsure", "shortened"] as const).flatMap((kind) => {
    // A lesson's recording may be older than one of these counts.
    const count = sum(results.variants.map((variant) => variant[kind] ?? 0));
    return count > 0 ? [LOSSES[kind](count)] : [];
  });
  return [
    ...notesOnPlan(plan, locale),
    ...[...losses, ...stoppedEarly(run)].map((note) => inLocale(note, locale)),
    ...describeUnapplied(plan, results, locale),
  ];
}

/** Why a rate is not its passes over its replies, where one is not. */
function explainWeighting({ plan, results }: RunDetail, locale: Locale): string | undefined {
  const { id, rate } =
    results.variants.find(
      (one) => one.rate && percent(one.rate.value) !== percent(one.rate.passed / one.rate.judged),
    ) ?? {};
  if (!id || !rate) return undefined;
  const [name, share] = [variantName(plan, id, locale), percent(rate.value)];
  const unit = inLocale(
    experimentOf(plan).unit === "question" ? ["question", "个问题"] : ["conversation", "段对话"],
    locale,
  );
  return inLocale(
    [
      `Each ${unit} counts the same, however many of its replies were judged. That is why ${name} has ${share} with ${rate.passed} of ${rate.judged} replies passed.`,
      `每${unit}的权重相同，与它有多少条回复得到评判无关。所以“${name}”虽然 ${rate.judged} 条回复中通过了 ${rate.passed} 条，通过率却是 ${share}。`,
    ],
    locale,
  );
}

/** Why a difference is not one rate minus the other, where one is not. */
function explainPairing({ plan, results }: RunDetail, locale: Locale): string | undefined {
  const judged = (id: string): number => results.variants.find((one) => one.id === id)?.rate?.questions ?? 0;
  const isPartial = results.differences.some(
    ({ from, to, questions }) => questions < Math.max(judged(from), judged(to)),
  );
  if (!isPartial || experimentOf(plan).unit !== "question") return undefined;
  return inLocale(
    [
      "A difference rests on the questions that both sides have a judged reply to, so it may not be one rate minus the other.",
      "差值只用双方都有已评判回复的问题来算，所以未必等于两个通过率相减。",
    ],
    locale,
  );
}

/** For figures that seem to disagree. */
export function notesOnFigures(run: RunDetail, locale: Locale): string[] {
  return [explainPairing(run, locale), explainWeighting(run, locale)].filter((note) => note !== undefined);
}

export function allNotes(run: RunDetail, locale: Locale): string[] {
  // Its setups are asked different questions, and its own report has its remarks.
  if (isRulePlan(run.plan)) return run.plan.remarks.map((remark) => inLocale(remark, locale));
  return [...notesOnRun(run, locale), ...notesOnFigures(run, locale)];
}
