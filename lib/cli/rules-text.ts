import { describeCheck } from "@/lib/lab/labels";
import { isAccepted } from "@/lib/lab/rules/plan-types";
import type { RuleReport, Shown } from "@/lib/lab/rules/report-types";
import {
  describeChanges,
  describeGrounds,
  describePairs,
  EDIT_NAMES,
  failuresFirst,
  statusName,
  sumUp,
} from "@/lib/lab/rules/words";
import { diffLines } from "@/lib/text/merge";

type Failures = ReadonlyMap<number, Shown | undefined>;

const QUOTED = 200;

/** On one line, and with nothing that a terminal would act on. */
function plain(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > QUOTED ? `${line.slice(0, QUOTED).toWellFormed()}…` : line;
}

function diffOf({ checked, source }: RuleReport): string[] {
  const changed = diffLines(checked, source).filter(({ added, removed }) => added || removed);
  return changed.flatMap(({ added, value }) =>
    value.map((line) => `${added ? "+" : "-"} ${line.replace(/\p{Cc}/gu, " ")}`),
  );
}

function nameOf({ rules }: RuleReport, place: number | null): string {
  const rule = rules[place ?? -1];
  return rule ? `line ${rule.line}: ${plain(rule.text)}` : "tests that name no rule";
}

function checkLines({ rules, changes }: RuleReport, failures: Failures): string[] {
  const lines = failuresFirst(rules).flatMap((rule) => {
    const failure = failures.get(rule.rule);
    const failed = failure?.checks
      .filter(({ pass }) => !pass)
      .map((one) => plain(describeCheck(one, "en")) + (one.unsure ? " (unsure)" : ""));
    return [
      `${String(rule.line).padStart(4)}  ${statusName(rule)[0]}: ${plain(rule.text)}`,
      ...(rule.tests > 0 ? [`      ${describeGrounds(rule)[0]}`] : []),
      ...(failure
        ? [`      > ${plain(failure.asked)}`, `      < ${plain(failure.text)}`, `      ${failed?.join("; ")}`]
        : []),
    ];
  });
  return [...(changes ? [`Since the last check: ${describeChanges(changes)[0]}.`] : []), "", ...lines];
}

function fixLines(report: RuleReport): string[] {
  const { rule, attempts = [], proof, ending } = report.fix ?? {};
  const tried = attempts.map(
    ({ kind, seen, harms }) =>
      `  ${EDIT_NAMES[kind][0]}: ${describePairs(seen)[0]}${harms === undefined ? "" : `, but it harms ${nameOf(report, harms)}`}`,
  );
  const proven =
    proof && ending === "fixed"
      ? [
          "",
          ...diffOf(report),
          "",
          `Tokens in every request: ${proof.tokens.before} → ${proof.tokens.after}`,
          ...(proof.others.length > 0 ? ["Replies that pass, for the other rules:"] : []),
          ...proof.others.map((other) => `  ${describePairs(other)[0]}, ${nameOf(report, other.rule)}`),
        ]
      : [];
  return [
    ...(rule === undefined ? [] : [`The rule is on ${nameOf(report, rule)}`]),
    ...proven,
    ...(tried.length > 0 ? ["", "Replies that pass, on the searched tests:", ...tried] : []),
  ];
}

function shortenLines(report: RuleReport): string[] {
  const listed = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
  const kept = (report.cuts ?? []).filter((cut) => !isAccepted(cut));
  return [
    "",
    ...diffOf(report),
    ...listed(
      "Kept, though unneeded alone:",
      kept.map(
        ({ rule, neededFor = rule, unproven }) =>
          `${nameOf(report, rule)} (${unproven ? "it could not be tried to the end" : `without it and the cuts, a reply failed ${nameOf(report, neededFor).split(":")[0]}`})`,
      ),
    ),
    ...listed(
      "Not tested, and left alone:",
      report.rules.filter(({ status }) => status === "untested").map(({ rule }) => nameOf(report, rule)),
    ),
  ];
}

/** `failures` has a failing reply for each rule that breaks. */
export function describeReport(report: RuleReport, failures: Failures): string {
  const lines = { check: checkLines, fix: fixLines, shorten: shortenLines }[report.experiment](report, failures);
  const remarks = report.remarks.map(([english]) => english);
  const footer = `${report.persona} on ${report.model}, with suites/${report.suite}.yaml, in ${report.progress.done} calls`;
  return [`${sumUp(report)[0]}.`, ...lines, "", ...remarks, footer].join("\n").replace(/\n{3,}/g, "\n\n");
}
