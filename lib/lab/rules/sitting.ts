import { setMaxListeners } from "node:events";
import type { Services } from "@/lib/agent/input";
import { previewRequest } from "@/lib/agent/prepare";
import { toAppError } from "@/lib/errors";
import { toPersona } from "@/lib/persona/persona";
import type { Bilingual } from "@/lib/text/locale";
import { createCaller, isFatal, requireSameModel, type Watch } from "../caller";
import { decideEarly, type Judge, runChecks } from "../checks";
import { passesInCode } from "../checks/in-code";
import { checkCutReply, createJudge } from "../judge";
import { planKeeper, releaseUnused } from "../keep-plan";
import { pacer } from "../pace";
import type { RulePlan, Slot, Trial } from "../run-types";
import { type Check, isJudged, messagesOf, type SuiteTest } from "../suite-types";
import { faultOf, statusOf, trialKey } from "../trial";
import { judgeOf, LAB_ACTOR, turnFor } from "../variant";
import { keyOf } from "./answers";
import { Ledger, OutOfCalls } from "./ledger";
import { type Desk, type Speaker, writeReply } from "./reply";
import { Subjects } from "./subjects";
import { costOf, sourceOf, spliceBetween, subjectOf } from "./texts";

export interface RuleStage<Plan extends RulePlan> {
  id: string;
  services: Services;
  plan: Plan;
  /** From an earlier attempt. */
  finished: readonly Trial[];
  save(trial: Trial): Promise<void>;
  savePlan(plan: RulePlan): Promise<void>;
  watch?: Watch;
  signal: AbortSignal;
}

interface Asking {
  /** By default the plan's. */
  samples?: number[];
  /** Checks for this rule alone. */
  only?: number;
  until?(trial: Trial): boolean;
}

/** A run by rule at work. Resumed, it goes through the same steps, and finds the answers that it had. */
export class Sitting<Plan extends RulePlan = RulePlan> {
  plan: Plan;
  subjects: Subjects;
  readonly desk: Desk;
  /** One more check on its rule's tests, for every text but the first. It is recorded only where it fails. */
  taboo: Check | undefined;
  private readonly asked = new Map<string, Trial>();
  private readonly speakers = new Map<number, Promise<Speaker>>();
  private readonly failed = new AbortController();
  private readonly signal: AbortSignal;
  private readonly keepPlan: () => Promise<void>;

  constructor(private readonly stage: RuleStage<Plan>) {
    const { id, plan, services, signal, watch } = stage;
    this.plan = plan;
    this.keepPlan = planKeeper(plan, () => stage.savePlan(this.plan));
    releaseUnused(plan, stage.finished);
    this.subjects = new Subjects(plan);
    this.signal = AbortSignal.any([signal, this.failed.signal]);
    setMaxListeners(0, this.signal);
    this.desk = {
      run: id,
      services: { ...services, frozen: plan.frozen },
      call: createCaller(this.signal, watch),
      ledger: new Ledger(services.db, id, plan.experiment === "check" ? undefined : plan.estimate.calls),
    };
  }

  get trials(): Trial[] {
    return [...this.asked.values()];
  }

  async update(changes: Partial<Plan>): Promise<void> {
    this.signal.throwIfAborted();
    this.plan = { ...this.plan, ...changes };
    if (changes.suite) this.subjects = new Subjects(this.plan);
    await this.stage.savePlan(this.plan);
  }

  async remark(text: Bilingual): Promise<void> {
    const { remarks } = this.plan;
    if (!remarks.some(([english]) => english === text[0]))
      await this.update({ remarks: [...remarks, text] } as Partial<Plan>);
  }

  /** The place of another text of the persona among the plan's variants. */
  async variantFor(id: string, source: string): Promise<number> {
    const { variants } = this.plan;
    const change = spliceBetween(sourceOf(this.plan), source);
    const known = variants.findIndex(
      (variant) => variant.id === id && sourceOf(this.plan, variants.indexOf(variant)) === source,
    );
    if (known >= 0) return known;
    await this.update({
      variants: [...variants, { ...subjectOf(this.plan), id, persona: null, change }],
    } as Partial<Plan>);
    return variants.length;
  }

  async tokensOf(variant: number): Promise<number> {
    return costOf((await this.speaker(variant)).preview);
  }

  /** What went wrong with one call. It throws what must end the run. */
  faultIn(thrown: unknown): Bilingual {
    const error = toAppError(thrown);
    if (this.signal.aborted || thrown instanceof OutOfCalls || isFatal(error)) throw thrown;
    return error.text;
  }

  /** The persona's whole reply to a test, however it fares. It is no trial. */
  async wholeReply(test: SuiteTest): Promise<string> {
    const asked = { messages: messagesOf(test), sample: 0, checks: [] };
    const reply = await writeReply(this.desk, await this.speaker(0), asked).catch((error) => void this.faultIn(error));
    return reply?.text ?? "";
  }

  /** Every question once before any is asked twice, so that failures show early. */
  async ask(variant: number, questions: readonly number[], asking: Asking = {}): Promise<Trial[]> {
    const { samples = Array.from({ length: this.plan.samples }, (_, at) => at), only, until } = asking;
    const slots = samples.flatMap((sample) => questions.map((question) => ({ variant, question, sample }))).values();
    const [trials, judgeFor, pause] = [[] as Trial[], this.judge(), pacer()];
    let [isEnough, outOfCalls]: [boolean, unknown] = [false, undefined];
    const work = async (): Promise<void> => {
      for (let slot = slots.next(); !slot.done && !isEnough && !this.signal.aborted; slot = slots.next()) {
        try {
          const trial = await this.probe(slot.value, only, judgeFor);
          trials.push(trial);
          isEnough ||= until?.(trial) ?? false;
        } catch (error) {
          if (error instanceof OutOfCalls) [isEnough, outOfCalls] = [true, error];
          else this.failed.abort(error);
        }
        await pause();
      }
    };
    await Promise.all(Array.from({ length: this.plan.concurrency }, work));
    this.signal.throwIfAborted();
    if (outOfCalls) throw outOfCalls;
    return trials.sort((a, b) => a.question - b.question || a.sample - b.sample);
  }

  private speaker(index: number): Promise<Speaker> {
    const prepare = async (): Promise<Speaker> => {
      const { sampling, quick, frozen } = this.plan;
      const [subject, source] = [subjectOf(this.plan), sourceOf(this.plan, index)];
      // Without its only rule, a persona is none.
      const persona = toPersona(source).body.trim() ? { ...subject.persona, source } : null;
      const variant = { ...subject, id: String(index), persona };
      const turn = { ...turnFor(variant, [], LAB_ACTOR), ...sampling, quick, now: frozen && new Date(frozen.at) };
      const preview = await previewRequest(this.desk.services, { ...turn, messages: [{ role: "user", content: "" }] });
      return { variant, turn, preview };
    };
    const speaker = this.speakers.get(index) ?? prepare();
    this.speakers.set(index, speaker);
    return speaker;
  }

  private judge(): ReturnType<typeof createJudge> {
    const { services, call, ledger } = this.desk;
    const { model, modelName = "" } = judgeOf(this.plan) ?? {};
    return createJudge({
      services,
      suite: this.plan.suite,
      model,
      call: (input) =>
        call(
          services,
          input,
          (event) => event.type === "request" && requireSameModel({ modelName }, event.model.model),
        ),
      remember: (prompt, make) =>
        ledger.remember({ keys: [keyOf(model?.provider, modelName, prompt)], model: modelName }, make),
    });
  }

  private async probe(slot: Slot, only: number | undefined, judgeFor: ReturnType<typeof createJudge>): Promise<Trial> {
    const test = this.plan.suite.tests[slot.question] ?? { question: "", checks: [] };
    const { subjects } = this;
    const checks = only === undefined ? subjects.everyCheck(slot.question) : subjects.checksFor(only, slot.question);
    let trial: Trial = { ...slot, status: "error", text: "", checks: [], promptTokens: 0, replyTokens: 0 };
    const speaker = await this.speaker(slot.variant);
    try {
      trial = {
        ...trial,
        ...(await writeReply(this.desk, speaker, { messages: messagesOf(test), sample: slot.sample, checks })),
      };
    } catch (error) {
      trial = { ...trial, ending: "fault", ...faultOf(this.faultIn(error)) };
    }
    if (trial.ending !== "fault") trial = await this.checked(trial, checks, judgeFor({ ...test, reply: trial.text }));
    this.asked.set(trialKey(slot), trial);
    await this.keepPlan();
    await this.stage.save(trial);
    return trial;
  }

  /** A check that cannot be decided costs its own rule a reply, and no other. */
  private async checked(reply: Trial, checks: readonly Check[], judge: Judge): Promise<Trial> {
    const { text, ending } = reply;
    const trial: Trial = { ...reply, checks: [] };
    for (const check of checks.toSorted((a, b) => Number(isJudged(a)) - Number(isJudged(b)))) {
      if (isJudged(check) && trial.checks.some(({ pass, rule }) => !pass && rule === check.rule)) continue;
      try {
        const decide = ending === undefined ? runChecks : ending === "limit" ? checkCutReply : decideEarly;
        trial.checks.push(...(await decide([check], text, judge)));
      } catch (error) {
        Object.assign(trial, faultOf(this.faultIn(error)));
      }
    }
    const { taboo } = this;
    const isBound = taboo && reply.variant > 0 && checks.some(({ rule }) => rule === taboo.rule);
    if (isBound && !(await passesInCode([taboo], text))) trial.checks.push({ ...taboo, pass: false });
    const status = statusOf(trial.checks, checks.length, ending);
    return { ...trial, status: trial.error && status !== "fail" ? "error" : status };
  }
}
