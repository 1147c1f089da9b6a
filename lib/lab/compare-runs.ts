import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { changedFiles } from "./compare-frozen";
import { experimentOf } from "./experiments";
import { counted } from "./labels";
import { describeSampling, describeText } from "./names";
import { mapPaced } from "./pace";
import type { RunDifference, RunPlan, Trial, Variant, VersionNumbers } from "./run-types";
import { allChecks, checkKey, isJudged, messagesOf, type SuiteTest } from "./suite-types";
import { count, isDecided, toDifference, type Units } from "./tallies";
import { judgeOf } from "./variant";

interface Side {
  plan: RunPlan;
  trials: readonly Trial[];
  versions?: VersionNumbers;
}

/** The same words after another history are another question. */
const questionKey = (test: SuiteTest): string =>
  JSON.stringify(messagesOf(test).map(({ role, content }) => [role, content]));

/** For each question, its checks as one text. One that a suite asks twice counts once, with those of both. */
function checksByQuestion({ suite }: RunPlan): Map<string, string> {
  const shared = suite.checks.map(checkKey);
  const keys = new Map<string, string[]>();
  for (const test of suite.tests) {
    const question = questionKey(test);
    keys.set(question, [...(keys.get(question) ?? shared), ...test.checks.map(checkKey)]);
  }
  return new Map([...keys].map(([question, own]) => [question, JSON.stringify([...new Set(own)].sort())]));
}

function columns({ plan, trials }: Side, questions: ReadonlySet<string>): { variant: Variant; units: Units<string> }[] {
  const all = plan.variants.map((variant) => ({ variant, units: new Map() }));
  const keys = plan.suite.tests.map(questionKey);
  for (const trial of trials) {
    const [question = "", column] = [keys[trial.question], all[trial.variant]];
    if (column && isDecided(trial) && questions.has(question)) count(column.units, question, trial.status === "pass");
  }
  return all.filter(({ variant }) => !variant.omit);
}

function changedChecks(changed: number, shared: number): Bilingual {
  if (changed === shared) {
    return [
      "The checks differ on every question that the runs share, so their pass rates cannot be compared. Run both with the same suite.",
      "两次运行共有的问题，检查项全都不同，所以通过率无法比较。请用同一个测试集各运行一次。",
    ];
  }
  return [
    `The checks differ on ${changed} of the ${counted(shared, "shared question")}, which the comparison leaves out.`,
    `${shared} 个共有问题中有 ${changed} 个的检查项不同，比较时没有计入。`,
  ];
}

function changedPrompt({ frozen: before }: RunPlan, { frozen: after }: RunPlan): Bilingual[] {
  const names = before && after && changedFiles(before, after).join(", ");
  return names ? [[`What the prompt is built from differs: ${names}.`, `构成提示词的内容不同：${names}。`]] : [];
}

function changedPersona(
  from: Side,
  { persona: a }: Variant,
  to: Side,
  { persona: b }: Variant,
  locale: Locale,
): Bilingual[] {
  if (!a || !b || (a.version === b.version && a.name === b.name)) return [];
  const [was, is] = [describeText(a, locale, from.versions), describeText(b, locale, to.versions)];
  if (was === is) return [["The persona's text differs.", "人设的文本不同。"]];
  return [[`The persona differs: ${was} → ${is}.`, `人设不同：${was} → ${is}。`]];
}

type Fact = [name: Bilingual, of: (plan: RunPlan, variant: Variant, locale: Locale) => string | undefined];

const FACTS: Fact[] = [
  [["The experiment differs", "实验不同"], (plan, _, locale) => inLocale(experimentOf(plan).name, locale)],
  [["The model differs", "模型不同"], (_, { modelName }) => modelName],
  [
    ["The provider's address differs", "服务商地址不同"],
    ({ frozen }, { model }) => frozen?.addresses?.[model?.provider ?? ""],
  ],
  [["The settings differ", "设置不同"], describeSampling],
  [
    ["Thinking differs", "思考设置不同"],
    ({ quick }, _, locale) => inLocale(quick ? ["off", "关闭"] : ["as usual", "照常"], locale),
  ],
  [
    ["The judge differs", "评判模型不同"],
    (plan) => (allChecks(plan.suite).some(isJudged) ? judgeOf(plan)?.modelName : undefined),
  ],
];

/** Every variant of one run against every variant of another, over the questions that both asked and checked alike. */
export async function compareRuns(from: Side, to: Side, locale: Locale): Promise<RunDifference[]> {
  const [before, after] = [checksByQuestion(from.plan), checksByQuestion(to.plan)];
  const shared = [...before.keys()].filter((question) => after.has(question));
  const alike = shared.filter((question) => before.get(question) === after.get(question));
  const common = [
    ...(alike.length < shared.length ? [changedChecks(shared.length - alike.length, shared.length)] : []),
    ...changedPrompt(from.plan, to.plan),
  ];
  const questions = new Set(alike.length > 0 ? alike : shared);
  const later = columns(to, questions);
  const pairs = columns(from, questions).flatMap((a) => later.map((b) => [a, b] as const));

  const differences = await mapPaced(pairs, ([a, b]): RunDifference | null => {
    const difference = toDifference(a.variant.id, b.variant.id, a.units, b.units);
    const own = FACTS.flatMap(([[english, chinese], of]): Bilingual[] => {
      const [was, is] = [of(from.plan, a.variant, locale), of(to.plan, b.variant, locale)];
      return was && is && was !== is ? [[`${english}: ${was} → ${is}.`, `${chinese}：${was} → ${is}。`]] : [];
    });
    const changes = [...common, ...changedPersona(from, a.variant, to, b.variant, locale), ...own].map((change) =>
      inLocale(change, locale),
    );
    return difference && { ...difference, verdict: alike.length > 0 ? difference.verdict : "incomparable", changes };
  });
  return differences.filter((difference) => difference !== null);
}
