import { randomUUID } from "node:crypto";
import type { RequestEvent } from "@/lib/agent/events";
import type { Services, TurnInput } from "@/lib/agent/input";
import { estimateTokens } from "@/lib/prompt/tokens";
import { type Caller, requireSameModel } from "../caller";
import { decideEarly } from "../checks";
import type { Trial, Variant } from "../run-types";
import { Scratch } from "../scratch";
import { type Check, checkKey, isJudged } from "../suite-types";
import { endingOf } from "../trial";
import { addUnapplied } from "../unapplied";
import { keyOf } from "./answers";
import type { Ledger } from "./ledger";

export type Written = Omit<Trial, "variant" | "question" | "sample" | "status" | "checks">;

export interface Desk {
  run: string;
  services: Services;
  call: Caller;
  ledger: Ledger;
}

/** One text of the persona, ready to be asked. */
export interface Speaker {
  variant: Variant;
  turn: Omit<TurnInput, "messages">;
  /** Its request for an empty question. */
  preview: RequestEvent;
}

/** A reply is let run this far, so that the author can see what it was about to say. */
const SHORTEST_STOPPED = 60;
const LOOK_AGAIN_AFTER = 1.1;

class HasFailed extends Error {}

/** Whether the start of a reply fails every rule that it is checked for. */
function failsAll(checks: readonly Check[], start: string): boolean {
  try {
    const failed = new Set(decideEarly(checks, start).flatMap(({ pass, rule }) => (pass ? [] : [rule])));
    return checks.length > 0 && checks.every(({ rule }) => failed.has(rule));
  } catch {
    // The whole reply is checked again, and the fault is reported then.
    return false;
  }
}

async function callFor(
  { run, services, call }: Desk,
  { variant, preview }: Speaker,
  input: TurnInput,
  checks: readonly Check[],
) {
  const written: Written = { text: "", promptTokens: 0, replyTokens: 0 };
  // Text that comes before a tool call, or turns out to be thought, is not the reply.
  const mayStop = preview.tools.length === 0 && (preview.thinks ?? "when-asked") === "when-asked";
  let nextLook = SHORTEST_STOPPED;
  const scratch = new Scratch(services, run, randomUUID());
  try {
    const reply = await call(scratch.services, input, (event) => {
      if (event.type === "request") {
        requireSameModel(variant, event.model.model);
        const telling = event.adjustments.filter(({ setting }) => setting !== "seed");
        written.unapplied = addUnapplied(written.unapplied, telling);
        written.promptTokens = event.tokens.system + event.tokens.history + event.tokens.question;
      }
      if (event.type !== "text") return;
      written.text += event.text;
      if (!mayStop || written.text.length < nextLook) return;
      nextLook = written.text.length * LOOK_AGAIN_AFTER;
      if (failsAll(checks, written.text)) throw new HasFailed();
    });
    const { text, usage } = reply;
    return { ...written, text, promptTokens: usage.prompt, replyTokens: usage.completion, ...endingOf(reply) };
  } catch (error) {
    if (!(error instanceof HasFailed)) throw error;
    return { ...written, replyTokens: estimateTokens(written.text), ending: "stopped" as const };
  } finally {
    await scratch.clear();
  }
}

/** One sample of a reply. It is stopped once it has failed `checks`. */
export function writeReply(
  desk: Desk,
  speaker: Speaker,
  { messages, sample, checks }: { messages: TurnInput["messages"]; sample: number; checks: readonly Check[] },
): Promise<Written> {
  const { messages: pinned, tools, settings, model } = speaker.preview;
  // The same for every text of the persona, so that two texts differ by less luck.
  const seed = Number.parseInt(keyOf(messages, sample).slice(0, 7), 16);
  // What a tool finds can change, so only this run may use such a reply again.
  const scope = tools.length > 0 ? [desk.run, speaker.variant.id] : [];
  const history = desk.services.frozen?.config.history;
  const whole = keyOf(pinned, messages, settings, [model.provider, model.baseUrl, model.model], history, seed, scope);
  const stopped = keyOf(
    whole,
    checks.map((check) => isJudged(check) || checkKey(check)),
  );
  return desk.ledger.remember<Written>(
    { keys: [whole, stopped], model: model.model, keyFor: ({ ending }) => (ending === "stopped" ? stopped : whole) },
    () => callFor(desk, speaker, { ...speaker.turn, messages, seed }, checks),
  );
}
