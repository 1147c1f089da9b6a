import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { describeCheck, describeDifference, describeRate, runTitle, variantName, verdictOn } from "./labels";
import type { RunDetail, Trial } from "./run-types";
import type { Interval } from "./statistics";
import { describeUnapplied } from "./unapplied";

const STYLE = `:root{color-scheme:light dark;font:16px/1.6 system-ui,sans-serif}body{max-width:60rem;margin:2rem auto;padding:0 1rem}
table{border-collapse:collapse;width:100%;margin:1rem 0}td,th{border-top:1px solid #8885;padding:.3rem .6rem;text-align:left;vertical-align:top;white-space:pre-wrap;overflow-wrap:break-word}
svg{width:12rem;height:1rem;overflow:visible;color:#7c74e8}pre{white-space:pre-wrap;overflow-wrap:anywhere}
@media(max-width:40rem){body{font-size:.875rem}svg{width:3.5rem}td,th{padding:.3rem}table{display:block;overflow-x:auto}}`;

const STATUSES: Record<Exclude<Trial["status"], "chatter">, Bilingual> = {
  pass: ["Passed", "通过"],
  fail: ["Failed", "未通过"],
  cut: ["Cut", "截断"],
  error: ["Error", "出错"],
  unchecked: ["Not checked", "未检查"],
};

/** Text that is markup already. All else is escaped on its way into the page. */
class Html {
  constructor(readonly markup: string) {}
}
type Content = Html | string | number | undefined | readonly Content[];

function toMarkup(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "object") return content.map(toMarkup).join("");
  return String(content ?? "").replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

const tag = (name: string, ...content: Content[]): Html => new Html(`<${name}>${toMarkup(content)}</${name}>`);

function table(head: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  if (rows.length === 0) return new Html("");
  return tag(
    "table",
    tag(
      "tr",
      head.map((cell) => tag("th", cell)),
    ),
    rows.map((row) =>
      tag(
        "tr",
        row.map((cell) => tag("td", cell)),
      ),
    ),
  );
}

function bar(interval: Interval | null, min: number): Html {
  const x = (value: number): string => `${((100 * (value - min)) / (1 - min)).toFixed(1)}%`;
  const line = (from: string, to: string, style: string): string =>
    `<line x1="${from}" x2="${to}" y1="8" y2="8" ${style}/>`;
  if (!interval) return new Html("");
  const marks = `${line(x(interval.low), x(interval.high), 'stroke="currentColor" stroke-width="3"')}<circle cx="${x(interval.value)}" cy="8" r="5" fill="currentColor"/>`;
  return new Html(
    `<svg aria-hidden="true">${line("0", "100%", 'stroke="#8886"')}<rect x="${x(0)}" width="1" height="16" fill="#888"/>${marks}</svg>`,
  );
}

/** One file with no script and nothing remote. */
export function toHtmlReport(
  { plan, results, createdAt, progress }: RunDetail,
  trials: readonly Trial[],
  locale: Locale,
): string {
  const say = (...text: Bilingual): string => inLocale(text, locale);
  const titleOf = (id: string): string => plan.sections?.find((section) => section.id === id)?.title || id;
  const name = (id: string): string => variantName(plan, id, locale, titleOf);
  const checks = results.checks.map((check) => describeCheck(check, locale));
  const title = runTitle(plan, locale);
  const personas = new Map(
    plan.variants.flatMap(({ persona }) => (persona ? [[persona.version, persona] as const] : [])),
  );
  const models = [...new Set(plan.variants.map(({ modelName }) => modelName))].join(", ");
  const facts = [
    new Date(createdAt).toISOString().slice(0, 10),
    models,
    say(`${progress.done} of ${progress.total} done`, `已完成 ${progress.done}/${progress.total}`),
    say(`Samples: ${plan.samples}`, `样本数：${plan.samples}`),
    ...Object.entries(plan.sampling).flatMap(([key, value]) => (value === undefined ? [] : `${key}: ${value}`)),
  ];

  const sectionTables = (["removed", "alone"] as const).map((way) => [
    tag(
      "h2",
      way === "removed"
        ? say("What each section adds to the rest (exploratory)", "各片段在其余部分之上的作用（探索性）")
        : say("What each section does alone (exploratory)", "各片段单独的作用（探索性）"),
    ),
    table(
      [say("Section", "片段"), "token", say("All checks", "全部检查"), ...checks],
      results.sections?.map(({ id, tokens, overall, byCheck }) => [
        titleOf(id),
        tokens,
        ...[overall, ...byCheck].map((cell) => describeDifference(cell[way])),
      ]) ?? [],
    ),
  ]);
  const rounds = Array.from({ length: plan.drift?.rounds ?? 0 }, (_, at) => [
    at + 1,
    ...results.variants.map(({ byRound }) => [
      bar(byRound?.[at] ?? null, 0),
      "\n",
      describeRate(byRound?.[at] ?? null),
    ]),
  ]);
  const repliesOf = (index: number): Content[][] =>
    trials
      .filter(({ variant, status }) => variant === index && status !== "chatter")
      .map(({ question, text, status, error, checks: outcomes }) => [
        plan.suite.tests[question]?.question,
        text,
        [
          status !== "chatter" && say(...STATUSES[status]),
          error,
          ...outcomes.map((check) => `${check.pass ? "✓" : "✗"} ${describeCheck(check, locale)} ${check.reason ?? ""}`),
        ]
          .filter(Boolean)
          .join("\n"),
      ]);

  const body = [
    tag("h1", title),
    tag("p", facts.join(" · ")),
    describeUnapplied(plan, results, locale).map((sentence) => tag("p", tag("strong", sentence))),
    tag(
      "p",
      say(
        "Brackets hold 95% intervals. Errors and cut replies are not counted as failures.",
        "方括号内是 95% 区间。出错和被截断的回复不算作未通过。",
      ),
    ),
    table(
      [
        say("Variant", "变体"),
        say("Pass rate", "通过率"),
        "",
        say("Words", "字词数"),
        say("Cut", "截断"),
        say("Errors", "出错"),
      ],
      results.variants.map(({ id, rate, words, cut, errors }) => [
        name(id),
        describeRate(rate),
        bar(rate, 0),
        Math.round(words),
        cut,
        errors,
      ]),
    ),
    table(
      [say("Verdict", "结论"), say("Difference, in points", "差值（百分点）"), ""],
      results.differences.map((one) => [
        verdictOn(one, name(one.from), name(one.to), locale),
        describeDifference(one),
        bar(one, -1),
      ]),
    ),
    results.sections && sectionTables,
    plan.drift && table([say("Round", "轮次"), ...results.variants.map(({ id }) => name(id))], rounds),
    tag("h2", say("Personas and replies", "人设与回复")),
    [...personas.values()].map((persona) =>
      tag("details", tag("summary", `${persona.name} · ${persona.version}`), tag("pre", persona.source)),
    ),
    plan.variants.map(({ id }, index) =>
      tag(
        "details",
        tag("summary", name(id)),
        table([say("Question", "问题"), say("Reply", "回复"), say("Checks", "检查")], repliesOf(index)),
      ),
    ),
  ];
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width">${toMarkup(tag("title", title))}<style>${STYLE}</style>`;
  return `<!doctype html>\n<html lang="${locale}"><head>${head}</head>${toMarkup(tag("body", body))}</html>\n`;
}
