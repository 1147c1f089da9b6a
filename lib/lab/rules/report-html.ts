import { type Bilingual, inLocale, type Locale } from "@/lib/text/locale";
import { diffLines } from "@/lib/text/merge";
import { runTitle } from "../names";
import { toHtmlPage } from "../report-html";
import { type Content, tag } from "../report-markup";
import { checkLines, markedText } from "../report-reply";
import type { RuleReplies, RuleReport, Shown } from "./report-types";
import { describeGrounds, describePairs, failuresFirst, statusName, sumUp } from "./words";

function* body(
  report: RuleReport,
  replies: ReadonlyMap<number, RuleReplies>,
  locale: Locale,
): Generator<Content, void> {
  const { experiment, suite, checked, source, remarks, rules, fix, model, createdAt } = report;
  const say = (text: Bilingual): string => inLocale(text, locale);
  const card = (reply: Shown): Content =>
    tag(
      reply.status === "fail" ? "article" : "blockquote",
      tag("p", tag("strong", reply.asked)),
      tag("p", markedText(reply)),
      checkLines(reply.checks, locale),
    );
  const diff = diffLines(checked, source).flatMap(({ added, removed, value }) =>
    value.map((line) =>
      added ? tag("div.pass", `+ ${line}`) : removed ? tag("div.fail", `− ${line}`) : tag("div", `  ${line}`),
    ),
  );
  yield [
    tag("h1", runTitle(experiment, suite, locale)),
    tag("p.lead", say(sumUp(report))),
    remarks.map((one) => tag("p", say(one))),
  ];
  if (source !== checked) yield tag("pre", diff);
  if (fix?.ending === "fixed") {
    yield fix.proof?.others.map((other) =>
      tag("p", say(describePairs(other)), " · ", rules[other.rule ?? -1]?.text ?? say(["Other tests", "其他测试"])),
    );
    for (const { before, after } of fix.replies)
      yield [tag("h2", say(["Before and after", "改动前后"])), card(before), card(after)];
  }
  for (const rule of fix ? [] : failuresFirst(rules)) {
    yield [tag("h2", `${say(statusName(rule))} · ${rule.text}`), tag("p", say(describeGrounds(rule)))];
    yield replies.get(rule.rule)?.with.map(card);
  }
  yield [
    tag("p", `${new Date(createdAt).toISOString().slice(0, 10)} · ${model}`),
    tag("details", tag("summary", report.persona), tag("pre", checked)),
  ];
}

export function toRulesHtml(
  report: RuleReport,
  replies: ReadonlyMap<number, RuleReplies>,
  locale: Locale,
): Generator<string, void> {
  return toHtmlPage(runTitle(report.experiment, report.suite, locale), body(report, replies, locale), locale);
}
