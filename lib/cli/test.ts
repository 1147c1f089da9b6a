import path from "node:path";
import type { TurnEvent } from "@/lib/agent/events";
import { validate } from "@/lib/http/body";
import { planRun, runRequestSchema } from "@/lib/lab/plan";
import { toJsonReport } from "@/lib/lab/report-json";
import type { RunDetail, RunPlan } from "@/lib/lab/run-types";
import type { Interval } from "@/lib/lab/statistics";
import { loadSuite } from "@/lib/lab/suites/library";
import { parseSuite } from "@/lib/lab/suites/parse";
import { describeUnapplied } from "@/lib/lab/unapplied";
import { type App, createApp } from "@/lib/server/app";
import { readText } from "@/lib/workspace/files";
import { type Command, type Invocation, usageError } from "./command";

const PROGRESS_MS = 1000;
const VERDICTS = { higher: "higher", lower: "lower", unclear: "not enough evidence" };

const points = (share: number): string => (share * 100).toFixed(0);
const withInterval = ({ value, low, high }: Interval, unit: string): string =>
  `${points(value)}${unit} [${points(low)}, ${points(high)}]`;

function describe({ plan, results }: RunDetail): string {
  const width = Math.max(...results.variants.map(({ id }) => id.length));
  const rows = results.variants.map(({ id, rate, errors, cut, words }) => {
    const passed = rate
      ? `${withInterval(rate, "%")}  ${rate.passed}/${rate.judged} passed`
      : "no reply could be judged";
    return `  ${id.padEnd(width)}  ${passed}, ${cut} cut, ${errors} errors, ${words.toFixed(0)} words a reply`;
  });
  const differences = results.differences.map(
    (one) => `  ${one.to} minus ${one.from}: ${withInterval(one, " points")}, ${VERDICTS[one.verdict]}`,
  );
  const title = `${plan.suite.name} on ${plan.variants[0]?.modelName}: ${plan.suite.tests.length} questions × ${plan.samples} samples, with 95% intervals`;
  return [title, ...rows, ...differences, ...describeUnapplied(plan, results, "en")].join("\n");
}

function toPlan(app: App, { flags, operands: [target = ""] }: Invocation): Promise<RunPlan> {
  const isPath = /[\\/]|\.ya?ml$/i.test(target);
  const suite = isPath
    ? parseSuite(readText(target), path.parse(target).name, target)
    : loadSuite(app.workspace, target);
  const number = (name: string): number | undefined => (flags[name] === undefined ? undefined : Number(flags[name]));
  const subject = { persona: flags.persona };
  const request = validate(runRequestSchema, {
    suite: suite.name,
    variants: "baseline" in flags ? [{ persona: null }, subject] : [subject],
    samples: number("samples"),
    concurrency: number("concurrency"),
    max_tokens: number("max-tokens"),
  });
  return planRun(app, suite, request);
}

async function runToEnd(app: App, plan: RunPlan): Promise<RunDetail> {
  const { calls, promptTokens, replyTokens } = plan.estimate;
  console.error(`${calls} calls, about ${promptTokens} tokens in and ${replyTokens} out`);
  let download = "";
  const id = await app.runner.start(plan, "en", (event: TurnEvent) => {
    const isDownload = event.type === "status" && event.phase === "download";
    download = isDownload ? `, downloading ${event.model}: ${points(event.received / event.total)}%` : "";
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => app.runner.cancel(id));

  let shown = "";
  const show = async (): Promise<void> => {
    const { done, total } = (await app.runner.store.get(id)).progress;
    const line = `${done}/${total} replies${download}`;
    if (line !== shown) process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    shown = line;
  };
  const ticker = setInterval(show, PROGRESS_MS);
  await app.runner.ended(id);
  clearInterval(ticker);
  await show();
  if (process.stderr.isTTY) console.error();
  return app.runner.detail(id);
}

/** Why the run fails as a guard, if it does. A persona that could not be measured has not passed. */
function shortfall({ status, error, plan, results }: RunDetail): string | undefined {
  if (status !== "done") return error?.message ?? "The run was cancelled.";
  const rate = results.variants.at(-1)?.rate;
  if (!rate) return "No reply could be judged. See the errors with --json, or raise --max-tokens if replies were cut.";
  const { threshold } = plan.suite;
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
    samples: { value: "N", help: "Replies to each question (default: the suite's)" },
    concurrency: { value: "N", help: "Calls at once (default: 4)" },
    "max-tokens": { value: "N", help: "The reply limit" },
    json: { help: "Print the result, with every reply, as JSON" },
  },
  async run(invocation) {
    if (invocation.operands.length !== 1)
      throw usageError(["Name one suite, or give its path.", "请指定一个测试集的名字或路径。"]);
    const app = await createApp(invocation.options);
    try {
      const run = await runToEnd(app, await toPlan(app, invocation));
      const json = async (): Promise<string> =>
        JSON.stringify(toJsonReport(run, await app.runner.store.trials(run.id)), null, 2);
      console.log("json" in invocation.flags ? await json() : describe(run));
      const reason = shortfall(run);
      if (reason) console.error(`soulscope: ${reason}`);
      return reason ? 1 : 0;
    } finally {
      await app.close();
    }
  },
};
