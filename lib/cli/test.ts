import { validate } from "@/lib/http/body";
import { describeSetUp } from "@/lib/lab/names";
import { allNotes } from "@/lib/lab/notes";
import { planRun, runRequestSchema } from "@/lib/lab/plan";
import { toJsonReport } from "@/lib/lab/report-json";
import type { RunDetail, RunPlan } from "@/lib/lab/run-types";
import type { Interval } from "@/lib/lab/statistics";
import { hasChecks } from "@/lib/lab/suite-types";
import { loadSuite, loadSuiteAt } from "@/lib/lab/suites/library";
import { type App, createApp } from "@/lib/server/app";
import { type Command, type Invocation, usageError } from "./command";
import { followRun } from "./follow-run";

const VERDICTS = { higher: "higher", lower: "lower", unclear: "not enough evidence" };

const points = (share: number): string => (share * 100).toFixed(0);
const withInterval = ({ value, low, high }: Interval, unit: string): string =>
  `${points(value)}${unit} [${points(low)}, ${points(high)}]`;

function describe(run: RunDetail): string {
  const { plan, results } = run;
  const width = Math.max(...results.variants.map(({ id }) => id.length));
  const rows = results.variants.map(({ id, rate, errors, cut, unchecked, words }) => {
    const passed = rate
      ? `${withInterval(rate, "%")}  ${rate.passed}/${rate.judged} passed`
      : unchecked
        ? "not checked"
        : "no reply could be judged";
    return `  ${id.padEnd(width)}  ${passed}, ${cut} cut, ${errors} errors, ${words.toFixed(0)} words a reply`;
  });
  const differences = results.differences.map(
    (one) => `  ${one.to} minus ${one.from}: ${withInterval(one, " points")}, ${VERDICTS[one.verdict]}`,
  );
  const title = `${plan.suite.name} on ${describeSetUp(plan, "en")}, with 95% intervals`;
  return [title, ...rows, ...differences, ...allNotes(run, "en")].join("\n");
}

async function toPlan(app: App, { flags, operands: [target = ""] }: Invocation): Promise<RunPlan> {
  const isPath = /[\\/]|\.ya?ml$/i.test(target);
  const suite = isPath ? loadSuiteAt(target) : await loadSuite(app.workspace, target);
  const number = (name: string): number | undefined => (flags[name] === undefined ? undefined : Number(flags[name]));
  const subject = { persona: flags.persona };
  const request = validate(runRequestSchema, {
    suite: suite.name,
    variants: "baseline" in flags ? [{ persona: null }, subject] : [subject],
    judge: flags.judge,
    samples: number("samples"),
    concurrency: number("concurrency"),
    max_tokens: number("max-tokens"),
  });
  return planRun(app, suite, request);
}

async function runToEnd(app: App, plan: RunPlan): Promise<RunDetail> {
  const { calls, promptTokens, replyTokens } = plan.estimate;
  console.error(`${calls} calls, about ${promptTokens} tokens in and ${replyTokens} out`);
  return app.runner.detail(await followRun(app.runner, "replies", (watch) => app.runner.start(plan, "en", { watch })));
}

/** Why the run fails as a guard, if it does. A persona that could not be measured has not passed. */
function shortfall({ status, error, plan, results }: RunDetail): string | undefined {
  if (status !== "done") return error?.message ?? "The run was cancelled.";
  const rate = results.variants.at(-1)?.rate;
  const { suite } = plan;
  if (!suite.tests.some((one) => hasChecks(suite, one))) return "Not checked: no question has a check. Add some.";
  if (!rate) return "No reply could be judged. --json shows why, for each.";
  const { threshold } = suite;
  // A mean of shares can fall a rounding error short of the threshold that it equals.
  return threshold !== null && rate.value < threshold - 1e-9
    ? `${points(rate.value)}% is below the threshold of ${points(threshold)}%.`
    : undefined;
}

export const test: Command = {
  summary: "Run a suite; exit with 1 below its threshold",
  operands: "SUITE",
  flags: {
    baseline: { help: "Run it without a persona too" },
    persona: { value: "ID", help: "In place of the suite's persona" },
    judge: { value: "MODEL", help: "embedded, or PROVIDER:MODEL (default: the suite's, or the model tested)" },
    samples: { value: "N", help: "Replies to each question (default: the suite's)" },
    concurrency: { value: "N", help: "Calls at once (default: 4)" },
    "max-tokens": { value: "N", help: "The length limit, in tokens" },
    json: { help: "Print the result, with every reply, as JSON" },
  },
  async run(invocation) {
    if (invocation.operands.length !== 1)
      throw usageError(["Name one suite, or give its path.", "请指定一个测试集的名字或路径。"]);
    const app = await createApp(invocation.options);
    try {
      const run = await runToEnd(app, await toPlan(app, invocation));
      const json = async (): Promise<string> =>
        JSON.stringify(toJsonReport(run, await app.runner.store.trials(run.id), "en"), null, 2);
      console.log("json" in invocation.flags ? await json() : describe(run));
      const reason = shortfall(run);
      if (reason) console.error(`soulscope: ${reason}`);
      return reason ? 1 : 0;
    } finally {
      await app.close();
    }
  },
};
