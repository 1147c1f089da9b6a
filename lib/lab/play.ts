import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Actor } from "@/lib/actor";
import { type Collected, collect } from "@/lib/agent/collect";
import type { TurnEvent } from "@/lib/agent/events";
import type { Services, TurnInput } from "@/lib/agent/input";
import { limiter } from "@/lib/agent/limiter";
import { runTurn } from "@/lib/agent/turn";
import { oneOf, toAppError } from "@/lib/errors";
import type { Adjustment } from "@/lib/model/adjustments";
import type { ChatMessage } from "@/lib/prompt/messages";
import { runChecks } from "./checks";
import { judge } from "./judge";
import { LAB_ACTOR, turnFor } from "./plan";
import { trialKey } from "./run-store";
import type { RunPlan, Trial, Variant } from "./run-types";
import { checksFor, isJudged } from "./suite-types";
import { addUnapplied } from "./unapplied";

const RATE_LIMIT_PAUSES_MS = [2000, 5000, 15_000, 30_000, 60_000];
/** Faults that the next call would meet too, so that going on would only fill the run with errors. */
const isFatal = oneOf(
  "provider_auth",
  "provider_credit",
  "provider_unreachable",
  "provider_not_api",
  "provider_not_set",
  "rate_limited",
  "model_busy",
  "model_changed",
  "model_checksum",
  "model_damaged",
  "model_file_missing",
  "model_fixed",
  "model_name",
  "model_needs_gguf",
  "model_not_found",
  "model_stopped",
  "hub_refused",
  "hub_unreachable",
  "disk_full",
  "read_only",
);

export interface Stage {
  services: Services;
  plan: RunPlan;
  /** By default the Lab itself. */
  actor?: Actor;
  /** For a contest: any fault ends the run, and a reply that hit its limit is checked as it stands. */
  strict?: boolean;
  /** From an earlier attempt. They are not asked again, unless they were errors. */
  finished: readonly Trial[];
  save(trial: Trial): Promise<void>;
  /** Sees each event of each call, such as the progress of a download. */
  watch?(event: TurnEvent): void;
  signal: AbortSignal;
}

type Slot = Pick<Trial, "variant" | "question" | "sample" | "round">;

/** Makes every call of a plan that is not made yet. It throws when it is stopped, or on a fault that would repeat. */
export async function playRun(stage: Stage): Promise<void> {
  const { services, plan, actor = LAB_ACTOR, strict, finished, save, watch, signal: stop } = stage;
  const failed = new AbortController();
  const signal = AbortSignal.any([stop, failed.signal]);
  // Every worker may wait on it at once.
  setMaxListeners(0, signal);
  const known = new Map(finished.map((trial) => [trialKey(trial), trial]));
  let pausedUntil = 0;

  /** A 429 that outlasts the client's own retries pauses every worker, not only the one that met it. */
  async function ask(input: TurnInput, onEvent?: (event: TurnEvent) => void): Promise<Collected> {
    for (let attempt = 0; ; attempt++) {
      while (Date.now() < pausedUntil) await sleep(pausedUntil - Date.now(), undefined, { signal });
      signal.throwIfAborted();
      try {
        return await collect(runTurn(services, input, signal), (event) => {
          if (event.type === "status" && event.phase === "retry")
            pausedUntil = Math.max(pausedUntil, Date.now() + event.seconds * 1000);
          watch?.(event);
          onEvent?.(event);
        });
      } catch (error) {
        const pause = RATE_LIMIT_PAUSES_MS[attempt];
        if (toAppError(error).code !== "rate_limited" || pause === undefined) throw error;
        pausedUntil = Math.max(pausedUntil, Date.now() + pause);
      }
    }
  }

  function describeFault(thrown: unknown): string {
    const error = toAppError(thrown);
    if (strict || signal.aborted || isFatal(error)) throw thrown;
    return error.message;
  }

  async function write(slot: Slot, variant: Variant, messages: ChatMessage[]): Promise<Trial> {
    const blank = { ...slot, checks: [], promptTokens: 0, replyTokens: 0 };
    let partial = "";
    let unapplied: Adjustment[] | undefined;
    try {
      const input = { ...turnFor(variant, messages, actor), ...plan.sampling, quick: plan.quick };
      const { text, usage, reason } = await ask(input, (event) => {
        if (event.type === "request") unapplied = addUnapplied(unapplied, event.adjustments);
        if (event.type === "text") partial += event.text;
      });
      return {
        ...blank,
        status: reason === "stop" || strict ? "unchecked" : "cut",
        text,
        promptTokens: usage.prompt,
        replyTokens: usage.completion,
        unapplied,
      };
    } catch (error) {
      return { ...blank, status: partial ? "cut" : "error", text: partial, error: describeFault(error), unapplied };
    }
  }

  async function probe(slot: Slot, variant: Variant, history: ChatMessage[]): Promise<void> {
    const question = plan.suite.tests[slot.question]?.question ?? "";
    const checks = checksFor(plan.suite, slot.question);
    const earlier = known.get(trialKey({ ...slot, status: "unchecked" }));
    if (earlier && earlier.status !== "error" && earlier.status !== "unchecked") return;
    const reply = earlier?.text
      ? earlier
      : await write(slot, variant, [...history, { role: "user", content: question }]);
    if (!reply.text && reply.status === "error") return save(reply);
    if (reply.status === "cut") return save(reply);
    // Kept before it is judged, so that a restart in between does not pay for it twice.
    if (checks.some(isJudged)) await save(reply);

    // One judge for all variants, or a difference between models could be a difference between judges.
    const model = plan.variants[0]?.model;
    const judged = (rubric: string) => judge(services, { rubric, question, reply: reply.text, model }, ask);
    const verdict = await runChecks(checks, reply.text, judged).then(
      (results): Partial<Trial> => ({
        checks: results,
        status: results.every(({ pass }) => pass) ? "pass" : "fail",
        error: undefined,
      }),
      (error: unknown): Partial<Trial> => ({ status: "error", error: describeFault(error) }),
    );
    await save({ ...reply, ...verdict });
  }

  /** The probe goes to a copy of the history, so that it cannot remind the model of its persona. */
  async function converse(
    slot: Slot,
    variant: Variant,
    { rounds, keep, chatter }: NonNullable<RunPlan["drift"]>,
  ): Promise<void> {
    const past: ChatMessage[][] = [];
    for (let round = 1; round <= rounds; round++) {
      const isLost = variant.id === "trimmed" && round - 1 > keep;
      const speaker = isLost ? { ...variant, persona: null } : variant;
      const history = past.slice(-keep).flat();
      await probe({ ...slot, round }, speaker, history);
      if (round === rounds) return;

      const line: ChatMessage = { role: "user", content: chatter[(slot.sample + round - 1) % chatter.length] ?? "" };
      let reply = known.get(trialKey({ ...slot, round, status: "chatter" }));
      if (!reply) {
        reply = { ...(await write({ ...slot, round }, speaker, [...history, line])), status: "chatter" };
        await save(reply);
      }
      past.push(reply.text.trim() ? [line, { role: "assistant", content: reply.text }] : []);
    }
  }

  // Samples go outermost and variants innermost, so that a run that is stopped early is still a fair one.
  const inTurn = limiter(plan.concurrency);
  const { drift, suite } = plan;
  const jobs = Array.from({ length: plan.samples }, (_, sample) =>
    (drift ? [sample % suite.tests.length] : [...suite.tests.keys()]).flatMap((question) =>
      plan.variants.map((variant, index) =>
        inTurn(async () => {
          const slot = { variant: index, question, sample };
          if (!signal.aborted)
            await (drift ? converse(slot, variant, drift) : probe(slot, variant, [])).catch((error) =>
              failed.abort(error),
            );
        }),
      ),
    ),
  );
  await Promise.all(jobs.flat());
  signal.throwIfAborted();
}
