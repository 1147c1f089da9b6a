import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import type { Actor } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import { toAppError } from "@/lib/errors";
import type { ChatMessage } from "@/lib/prompt/messages";
import { createCaller, isFatal, requireSameModel, type Watch } from "./caller";
import { decideEarly, runChecks } from "./checks";
import { experimentOf } from "./experiments";
import type { Conversation, Job } from "./experiments/types";
import { checkCutReply, createJudge } from "./judge";
import { planKeeper, releaseUnused } from "./keep-plan";
import { pacer } from "./pace";
import type { FixedPlan, Slot, Trial, Variant } from "./run-types";
import { Scratch } from "./scratch";
import { checksFor, isJudged, messagesOf, type SuiteTest } from "./suite-types";
import { asEverydayTurn, endingOf, faultOf, statusOf, trialKey } from "./trial";
import { addUnapplied } from "./unapplied";
import { judgeOf, LAB_ACTOR, turnFor } from "./variant";

export interface Stage {
  services: Services;
  plan: FixedPlan;
  /** The run's, by which a resumed conversation finds its memories and files. */
  id?: string;
  /** By default the Lab itself. */
  actor?: Actor;
  /** For a contest: any fault ends the run, and a reply that ended early is checked as it stands. */
  strict?: boolean;
  /** From an earlier attempt. They are not asked again, unless they were errors. */
  finished: readonly Trial[];
  save(trial: Trial): Promise<void>;
  /** Stores the plan again, once `frozen` holds something that could not be foreseen. */
  savePlan?(): Promise<void>;
  /** Sees each event of each call, such as the progress of a download. */
  watch?: Watch;
  signal: AbortSignal;
}

/** Makes every call of a plan that is not made yet. It throws when it is stopped, or on a fault that would repeat. */
export async function playRun(stage: Stage): Promise<void> {
  const { plan, id = randomUUID(), actor = LAB_ACTOR, strict, finished, watch } = stage;
  const keepPlan = planKeeper(plan, stage.savePlan);
  releaseUnused(plan, finished);
  const save = (trial: Trial): Promise<void> => keepPlan().then(() => stage.save(trial));
  const services = { ...stage.services, frozen: plan.frozen };
  const failed = new AbortController();
  const signal = AbortSignal.any([stage.signal, failed.signal]);
  // Every worker may wait on it at once.
  setMaxListeners(0, signal);
  const known = new Map(finished.map((trial) => [trialKey(trial), trial]));
  const call = createCaller(signal, watch);
  const settings = { ...plan.sampling, quick: plan.quick, now: plan.frozen && new Date(plan.frozen.at) };
  const judging = judgeOf(plan);
  const judgeFor = createJudge({
    services,
    suite: plan.suite,
    model: judging?.model,
    call: (input) =>
      call(services, input, (event) => {
        if (event.type === "request" && judging && !strict) requireSameModel(judging, event.model.model);
      }),
  });

  function describeFault(thrown: unknown): Partial<Trial> {
    const error = toAppError(thrown);
    if (strict || signal.aborted || isFatal(error)) throw thrown;
    return faultOf(error.text);
  }

  async function write(scratch: Scratch, slot: Slot, variant: Variant, messages: ChatMessage[]): Promise<Trial> {
    const trial: Trial = { ...slot, status: "unchecked", text: "", checks: [], promptTokens: 0, replyTokens: 0 };
    try {
      const reply = await call(scratch.services, { ...turnFor(variant, messages, actor), ...settings }, (event) => {
        if (event.type === "text") trial.text += event.text;
        if (event.type !== "request") return;
        // A contest's plan is made for each attempt, perhaps before its model has started.
        if (!strict) requireSameModel(variant, event.model.model);
        trial.unapplied = addUnapplied(trial.unapplied, event.adjustments);
        if (!event.member) trial.droppedRounds = event.dropped || undefined;
      });
      const { text, usage } = reply;
      return {
        ...trial,
        text,
        promptTokens: usage.prompt,
        replyTokens: usage.completion,
        ...(!strict && endingOf(reply)),
      };
    } catch (error) {
      return { ...trial, ending: "fault", ...describeFault(error) };
    }
  }

  async function check(reply: Trial, { question, history }: SuiteTest): Promise<Trial> {
    const { text, ending } = reply;
    if (ending === "fault") return { ...reply, status: "error" };
    const checks = checksFor(plan.suite, reply.question);
    // Kept before it is judged, so that a restart in between does not pay for it twice.
    if (ending !== "filter" && checks.some(isJudged)) await save(reply);
    const judge = judgeFor({ question, history, reply: text });
    try {
      const decide = ending === "limit" ? checkCutReply : runChecks;
      const results = ending === "filter" ? decideEarly(checks, text) : await decide(checks, text, judge);
      const status = statusOf(results, checks.length, ending);
      return { ...reply, checks: results, status, error: undefined, errorZh: undefined };
    } catch (error) {
      return { ...reply, status: "error", ...describeFault(error) };
    }
  }

  async function play({ slot: start, play: script }: Job): Promise<void> {
    const lasting = new Scratch(services, id, trialKey(start));
    // Once a turn is asked anew, what an earlier attempt stored after it belongs to another conversation.
    let isReplaying = true;
    let isUnfinished = false;
    const earlier = (slot: Slot): Trial | undefined => (isReplaying ? known.get(trialKey(slot)) : undefined);

    async function writeInCopy(slot: Slot, variant: Variant, messages: ChatMessage[]): Promise<Trial> {
      const copy = new Scratch(services, id, randomUUID());
      try {
        await copy.copyFrom(lasting);
        return await write(copy, slot, variant, messages);
      } finally {
        await copy.clear();
      }
    }

    const conversation: Conversation = {
      async probe(slot, variant, history) {
        const before = earlier(slot);
        if (before && before.status !== "error" && before.status !== "unchecked") return;
        const test = plan.suite.tests[slot.question] ?? { question: "", checks: [] };
        // Where only the checking failed, the reply stands.
        const isWritten = before && before.ending !== "fault" && (before.text || before.status === "unchecked");
        const reply = isWritten ? before : await writeInCopy(slot, variant, [...history, ...messagesOf(test)]);
        await save(await check(reply, test));
      },
      async say(slot, variant, messages) {
        let turn = earlier({ ...slot, everyday: true });
        if (turn?.status !== "chatter") {
          isReplaying = false;
          turn = asEverydayTurn(await write(lasting, slot, variant, messages));
          await save(turn);
        }
        isUnfinished = turn.status === "error";
        return isUnfinished ? undefined : turn.text;
      },
    };
    await script(conversation);
    if (!isUnfinished) await lasting.clear();
  }

  const jobs = experimentOf(plan).jobs(plan)[Symbol.iterator]();
  const pause = pacer();
  const work = async (): Promise<void> => {
    for (let job = jobs.next(); !job.done && !signal.aborted; job = jobs.next()) {
      await play(job.value).catch((error: unknown) => failed.abort(error));
      await pause();
    }
  };
  await Promise.all(Array.from({ length: plan.concurrency }, work));
  signal.throwIfAborted();
}
