import { readNamed } from "@/lib/agent/pinned";
import { validate } from "@/lib/http/body";
import type { Watch } from "@/lib/lab/caller";
import { ownSuite } from "@/lib/lab/rules/own-suite";
import { ruleRequestSchema } from "@/lib/lab/rules/plan";
import type { RuleKind } from "@/lib/lab/rules/plan-types";
import { repliesTo, reportOn } from "@/lib/lab/rules/report";
import type { RuleReport } from "@/lib/lab/rules/report-types";
import { prepare, startRules } from "@/lib/lab/rules/start";
import { describeCost, sumUp } from "@/lib/lab/rules/words";
import { toPersona } from "@/lib/persona/persona";
import { type App, createApp } from "@/lib/server/app";
import { type Command, type Flag, type Invocation, usageError } from "./command";
import { followRun } from "./follow-run";
import { describeReport } from "./rules-text";

const SHARED_FLAGS: Record<string, Flag> = {
  judge: { value: "MODEL", help: "embedded, or PROVIDER:MODEL (default: the suite's, or the model tested)" },
  samples: { value: "N", help: "Replies to each question (default: the suite's)" },
  concurrency: { value: "N", help: "Calls at once (default: 4)" },
  "max-tokens": { value: "N", help: "The length limit, in tokens" },
  json: { help: "Print the result as JSON" },
};
const WRITE: Flag = { help: "Save the proposed file" };

async function runByRule(
  app: App,
  experiment: RuleKind,
  { flags, operands: [persona = ""] }: Invocation,
): Promise<RuleReport> {
  const number = (name: string): number | undefined => (flags[name] === undefined ? undefined : Number(flags[name]));
  // Before any call is paid for.
  if ("write" in flags) app.personas.refuseReference(persona);
  const { id } = await readNamed(app, app.personas.currentId(persona));
  const hasSuite = (await ownSuite(app.workspace, id)).version !== null;
  const request = validate(ruleRequestSchema, {
    experiment,
    propose: hasSuite && !("suggest" in flags) ? "none" : "all",
    rule: /^\d+$/.test(flags.rule ?? "") ? number("rule") : flags.rule,
    judge: flags.judge,
    calls: number("calls"),
    samples: number("samples"),
    concurrency: number("concurrency"),
    max_tokens: number("max-tokens"),
  });
  const planned = await prepare(app, persona, request);
  console.error(describeCost(planned.plan.estimate.calls, planned.plan.duration)[0]);
  const start = (watch: Watch): Promise<string> => startRules(app, planned, "en", { watch, alone: true });
  return reportOn(app, await followRun(app.runner, "calls", start));
}

/** Why it fails as a guard, if it does. A persona that could not be measured has not passed. */
function shortfall(report: RuleReport): string | undefined {
  const { status, error, experiment, rules, suite, fix } = report;
  if (status !== "done") return error?.message ?? "The run was cancelled.";
  if (experiment === "fix") return fix?.ending === "not-judged" ? `${sumUp(report)[0]}.` : undefined;
  if (rules.every((rule) => rule.status === "untested")) {
    if (rules.some(({ tests }) => tests > 0)) return "No rule was tested, since no reply could be judged.";
    return `No rule was tested. Name one with "rule:" in suites/${suite}.yaml, or run with --suggest.`;
  }
  return experiment === "check" && rules.some((rule) => rule.status === "breaks") ? `${sumUp(report)[0]}.` : undefined;
}

const command = (experiment: RuleKind, summary: string, flags: Record<string, Flag>): Command => ({
  summary,
  operands: "ID",
  flags: { ...flags, ...SHARED_FLAGS },
  async run(invocation) {
    if (invocation.operands.length !== 1) throw usageError(["Name one persona.", "请指定一个人设。"]);
    const app = await createApp(invocation.options);
    try {
      const report = await runByRule(app, experiment, invocation);
      const { persona, checked, source } = report;
      const broken = experiment === "check" ? report.rules.filter(({ status }) => status === "breaks") : [];
      const replies = await repliesTo(
        app,
        report.id,
        broken.map(({ rule }) => rule),
      );
      const failures = new Map(Array.from(replies, ([rule, own]) => [rule, own.with[0]]));
      const rules = report.rules.map((rule) => ({ ...rule, failure: failures.get(rule.rule) }));
      const json = { ...report, summary: sumUp(report)[0], rules, remarks: report.remarks.map(([english]) => english) };
      console.log("json" in invocation.flags ? JSON.stringify(json, null, 2) : describeReport(report, failures));
      if (source !== checked) {
        const saved =
          "write" in invocation.flags && (await app.personas.save(persona, source, toPersona(checked).version));
        const file = app.personas.referenceIn(invocation.operands[0] ?? "")?.id;
        const advice = file
          ? `To change the file, run it on "${file}" with --write.`
          : "Run it again with --write to save this.";
        console.error(saved ? `Saved ${saved.path}` : `Nothing was written. ${advice}`);
      }
      const reason = shortfall(report);
      if (reason) console.error(`soulscope: ${reason}`);
      return reason ? 1 : 0;
    } finally {
      await app.close();
    }
  },
});

export const check = command("check", "Test a persona's rules; exit with 1 if one breaks", {
  suggest: { help: "Add tests for the rules that have none" },
});

export const fix = command("fix", "Search for a small edit that mends a rule", {
  rule: { value: "LINE", help: "Its line or its text (default: the one that breaks most)" },
  calls: { value: "N", help: "The most calls to make (default: enough for every edit)" },
  write: WRITE,
});

export const shorten = command("shorten", "Remove the rules that the tests show to be unneeded", { write: WRITE });
