import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { experimentOf } from "./experiments";
import {
  describeDifference,
  describeRate,
  describeRateOf,
  describeStatus,
  errorOf,
  LIKELY,
  questionOf,
  STATUS_NAMES,
  verdictOn,
} from "./labels";
import { leadOf } from "./lead";
import { describeSetUp, describeText, runTitle, variantName } from "./names";
import { allNotes } from "./notes";
import { type Content, Html, table, tag, toMarkup } from "./report-markup";
import { checkLines, failure, markedText } from "./report-reply";
import type { RunPlan, RunView, Trial } from "./run-types";
import type { Interval } from "./statistics";

const STYLE = `:root{color-scheme:light dark;font:16px/1.6 system-ui,sans-serif}body{max-width:60rem;margin:2rem auto;padding:0 1rem}
table{border-collapse:collapse;width:100%;margin:1rem 0}td,th{border-top:1px solid #8885;padding:.3rem .6rem;text-align:left;vertical-align:top;white-space:pre-wrap;overflow-wrap:break-word}
svg{width:12rem;height:1rem;overflow:visible;color:#7c74e8}pre{white-space:pre-wrap;overflow-wrap:anywhere}
.pass{color:var(--pass)}.fail{color:var(--fail)}.lead{font-size:1.4em;font-weight:600}h1{font-size:1.1em}
:root{--pass:#196c3c;--fail:#b3261e}@media(prefers-color-scheme:dark){:root{--pass:#74cf98;--fail:#f59a93}}
article{border-left:3px solid var(--fail);padding-left:1rem;margin:1.2rem 0;white-space:pre-wrap;overflow-wrap:anywhere}article p{margin:.3rem 0}
mark{background:#e5484d30;color:inherit;text-decoration:underline wavy var(--fail)}
@media(max-width:40rem){body{font-size:.875rem}svg{width:3.5rem}td,th{padding:.3rem}table{display:block;overflow-x:auto}}`;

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

function* replies(plan: RunPlan, trials: readonly Trial[], locale: Locale): Generator<Content[], void> {
  for (const trial of trials) {
    const outcome = [describeStatus(trial, locale), errorOf(trial, locale)].filter(Boolean).join("\n");
    yield [questionOf(plan, trial, locale), markedText(trial), [outcome, checkLines(trial.checks, locale)]];
  }
}

function* body(run: RunView, trials: readonly Trial[], locale: Locale): Generator<Content, void> {
  const { plan, results, createdAt, progress, failures, versions } = run;
  const { tone, tally, finding } = leadOf(run, locale);
  const say = (...text: Bilingual): string => inLocale(text, locale);
  const name = (id: string): string => variantName(plan, id, locale);
  const facts = [
    new Date(createdAt).toISOString().slice(0, 10),
    describeSetUp(plan, locale, versions),
    say(`Samples: ${plan.samples}`, `样本数：${plan.samples}`),
    say(`${progress.done} of ${progress.total} done`, `已完成 ${progress.done}/${progress.total}`),
  ];
  yield [
    tag("h1", runTitle(plan.experiment, plan.suite.name, locale)),
    finding && tag("p.lead", finding),
    tag(finding ? "p" : "p.lead", tag(`span.${tone}`, { pass: "✓ ", fail: "✗ ", none: "" }[tone], tally)),
    failures.map((trial) => failure(plan, trial, locale)),
    allNotes(run, locale).map((sentence) => tag("p", tag("strong", sentence))),
  ];
  const lost = (["cut", "filtered", "error"] as const).map((status) => inLocale(STATUS_NAMES[status], locale));
  yield* table(
    [say("Setup", "方案"), say("Pass rate", "通过率"), "", say("Words", "字词数"), ...lost],
    results.variants.map((variant) => {
      const { id, rate, words, cut, filtered, errors } = variant;
      return [name(id), describeRateOf(variant, locale), bar(rate, 0), Math.round(words), cut, filtered, errors];
    }),
  );
  yield* table(
    [say("Verdict", "结论"), say("Difference, in points", "差值（百分点）"), ""],
    results.differences.map((one) => [
      verdictOn(one, name(one.from), name(one.to), locale),
      describeDifference(one, locale),
      bar(one, -1),
    ]),
  );
  for (const { title, head, rows } of experimentOf(plan).tables?.(plan, results, { variant: name, locale }) ?? []) {
    if (title) yield tag("h2", title);
    yield* table(
      head,
      rows.map((cells) =>
        cells.map((cell) => (typeof cell === "object" ? [bar(cell, 0), "\n", describeRate(cell, locale)] : cell)),
      ),
    );
  }
  yield [tag("p", say(...LIKELY)), tag("p", facts.join(" · "))];

  yield tag("h2", say("Personas and replies", "人设与回复"));
  const personas = new Map(
    plan.variants.flatMap(({ persona }) => (persona ? [[persona.version, persona] as const] : [])),
  );
  for (const persona of personas.values())
    yield tag(
      "details",
      tag("summary", describeText(persona, locale, versions)),
      tag("pre", persona.source),
      tag("small", persona.version),
    );
  for (const [index, { id }] of plan.variants.entries()) {
    const own = trials.filter(({ variant, status }) => variant === index && status !== "chatter");
    yield [new Html("<details>"), tag("summary", name(id))];
    yield* table([say("Question", "问题"), say("Reply", "回复"), say("Checks", "检查")], replies(plan, own, locale));
    yield new Html("</details>");
  }
}

/** One file with no script and nothing remote, piece by piece. */
export function* toHtmlPage(title: string, pieces: Iterable<Content>, locale: Locale): Generator<string, void> {
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width">${toMarkup(tag("title", title))}<style>${STYLE}</style>`;
  yield `<!doctype html>\n<html lang="${locale}"><head>${head}</head><body>`;
  for (const piece of pieces) yield toMarkup(piece);
  yield "</body></html>\n";
}

export function toHtmlReport(run: RunView, trials: readonly Trial[], locale: Locale): Generator<string, void> {
  return toHtmlPage(runTitle(run.plan.experiment, run.plan.suite.name, locale), body(run, trials, locale), locale);
}
