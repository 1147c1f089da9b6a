import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { createCaller } from "@/lib/lab/caller";
import { runChecks } from "@/lib/lab/checks";
import { createJudge, type Remember } from "@/lib/lab/judge";
import type { Check, Exchange, Suite } from "@/lib/lab/suite-types";
import type { App } from "@/lib/server/app";
import { PACKAGE_ROOT } from "@/lib/testing/sandbox";
import { median } from "./support/statistics";
import { onTinyModel } from "./support/tiny-app";

// How often the judge agrees with the labels in bench/judge/. SOULSCOPE_EMBEDDED_MODEL names another model than the
// tiny one. Change the judge by what `judge:tuning` shows: `judge:held-out` means something only while it is unseen.

interface Rule extends Check {
  replies: (Exchange & { pass: boolean; hard?: boolean })[];
}

interface Outcome {
  right: boolean;
  unsure: boolean;
  hard: boolean;
}

const NO_TESTS: Suite = { name: "", description: "", persona: "", samples: 1, threshold: null, checks: [], tests: [] };
const halves = process.argv.length > 2 ? process.argv.slice(2) : ["tuning", "held-out"];
const model = process.env.SOULSCOPE_EMBEDDED_MODEL;

function score(outcomes: Outcome[]): string {
  const right = outcomes.filter((one) => one.right).length;
  return `${right}/${outcomes.length}${outcomes.length > 0 ? ` (${Math.round((100 * right) / outcomes.length)}%)` : ""}`;
}

function describe(outcomes: Outcome[]): string {
  const unsure = outcomes.filter((one) => one.unsure);
  return [
    `${score(outcomes)} right`,
    `hard cases ${score(outcomes.filter((one) => one.hard))}`,
    `${Math.round((100 * unsure.length) / outcomes.length)}% unsure, of which ${score(unsure)}`,
    `the others ${score(outcomes.filter((one) => !one.unsure))}`,
  ].join("; ");
}

async function measure(app: App, half: string): Promise<void> {
  const rules: Rule[] = parse(readFileSync(join(PACKAGE_ROOT, "bench", "judge", `${half}.yaml`), "utf8"));
  const known = new Map<string, unknown>();
  const seconds: number[] = [];
  // Examples move only the threshold, so one call serves both figures.
  const remember: Remember = async <T>(key: string, make: () => Promise<T>) => {
    if (!known.has(key)) {
      const start = performance.now();
      known.set(key, await make());
      seconds.push((performance.now() - start) / 1000);
    }
    return known.get(key) as T;
  };
  const call = createCaller(new AbortController().signal);
  const judgeFor = createJudge({
    services: app,
    model: undefined,
    suite: NO_TESTS,
    call: (input) => call(app, input),
    remember,
  });

  async function judge({ replies, ...check }: Rule): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const { pass, hard = false, ...exchange } of replies) {
      const [result] = await runChecks([check], exchange.reply, judgeFor(exchange));
      outcomes.push({ right: result?.pass === pass, unsure: Boolean(result?.unsure), hard });
    }
    return outcomes;
  }

  console.log(`The judge on the ${half} half, with ${model ?? "the tiny model"}: with examples, and with none`);
  const [withExamples, withNone]: [Outcome[], Outcome[]] = [[], []];
  for (const rule of rules) {
    const [set, bare] = [await judge(rule), await judge({ ...rule, examples: undefined })];
    console.log(`  ${score(set).padEnd(12)}${score(bare).padEnd(12)}${rule.value}`);
    withExamples.push(...set);
    withNone.push(...bare);
  }
  console.log(`  One example of each side: ${describe(withExamples)}`);
  console.log(`  No examples: ${describe(withNone)}`);
  console.log(`  ${median(seconds).toFixed(2)} s a verdict (the median of ${seconds.length} calls)`);
}

await onTinyModel(async (app) => {
  for (const half of halves) await measure(app, half);
}, model);
