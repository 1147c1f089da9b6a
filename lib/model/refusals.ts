import type { ChatMessage } from "@/lib/prompt/messages";
import { EARLIER_PICTURES, EARLIER_REASONING, STRICT_TOOLS, TO_RESPONSES, valueKey } from "./corrections";
import { isResponses } from "./protocols/body";
import type { Composed } from "./request-body";
import { type Field, LOGPROBS } from "./request-fields";
import { MIN_TOKENS_TO_THINK } from "./thinking";
import type { Correction } from "./types";

/** A server's answer to a request that it would not take. */
export interface Refusal {
  status: number;
  /** Its reason, whole, and as it may be shown. */
  words: string;
  said: string;
  /** The fields that it names apart from the sentence. */
  params: string[];
  /** It says that the model takes no pictures. */
  isOfPictures?: boolean;
}

const OTHER_NAMES: Record<string, string> = {
  max_tokens: "max_completion_tokens",
  max_completion_tokens: "max_tokens",
};

const UNKNOWN_NAME =
  /(unsupported|unknown|unrecogni[sz]ed|unexpected) (\w+ )?(parameter|field|argument|name|key)|extra (inputs|fields)/i;
const UNSUPPORTED = /not support|unsupported|unavailable|not (available|allowed|permitted)|incompatible|不支持/i;
const TOO_LARGE = /too (large|high|big)|at most|less than|exceed|range|maximum|<=|范围/i;
const OUT_OF_RANGE = /too (small|low|many|long)|at least|greater than|between|minimum|>=|must be (in|within|positive)/i;

/** These are a caller's contract. A mistake in one is the caller's to mend, and dropping it would hide that. */
const CONTRACTS = ["tool_choice", "response_format"];
const HOLDS_WHATEVER_THE_EFFORT = ["stream_options", "include", "reasoning.summary"];

const mentions = (words: string, name: string): boolean =>
  new RegExp(`(?<![\\w.])${name.replace(".", "\\.")}(?!\\w)`).test(words);

/** The fields that a refusal may be about, the likeliest first. */
function suspects({ fields }: Composed, { words, params }: Refusal): Composed["fields"] {
  const named = fields.filter(({ sent }) => params.some((param) => mentions(param, sent.name)));
  if (named.length > 0) return named;
  // "stop" is also a plain word, and counts only in quotes or beside a word for a field.
  const isNamed = ({ name }: Field): boolean =>
    name === "stop" || name === "include"
      ? new RegExp(
          `['"\`]${name}['"\`]|(parameter|argument|field)\\W.*\\b${name}\\b|\\b${name}\\b (is|seq|param)`,
          "i",
        ).test(words)
      : mentions(words, name) || mentions(words, name.charAt(0).toUpperCase() + name.slice(1));
  const isAboutThinking = /\b(thinking|reasoning)\b|思考/i.test(words);
  return [
    ...fields.filter(({ sent }) => isNamed(sent)),
    ...fields.filter(({ sent }) => isAboutThinking && sent.setting === "reasoning_effort"),
  ];
}

function correct(
  { chosen, sent }: Composed["fields"][number],
  call: Composed,
  refusal: Refusal,
): Correction | undefined {
  const { words, said } = refusal;
  const { name, setting } = chosen;
  if (setting === LOGPROBS) return { name: LOGPROBS, level: call.level ?? "", said };
  const isNameUnknown = UNKNOWN_NAME.test(words);
  const isValueWrong = !isNameUnknown && (TOO_LARGE.test(words) || OUT_OF_RANGE.test(words));
  const otherName = OTHER_NAMES[sent.name] ?? new Map(Object.entries(call.profile.otherNames ?? {})).get(sent.name);
  if (otherName && !isValueWrong) return { name, as: otherName, said };
  if (setting === "max_tokens") {
    // A limit guards the bill, so it goes only where the server's own is lower still.
    const isAboveTheirs = TOO_LARGE.test(words) && Number(sent.value) > MIN_TOKENS_TO_THINK;
    return isAboveTheirs ? { name, value: valueKey(chosen), said } : undefined;
  }
  const isContract = CONTRACTS.includes(setting);
  if (isContract && !isNameUnknown && !UNSUPPORTED.test(words)) return undefined;
  if (setting === "reasoning_effort") return { name, value: isNameUnknown ? undefined : valueKey(chosen), said };
  const value = isValueWrong || (isContract && !isNameUnknown) ? valueKey(chosen) : undefined;
  return { name, value, level: HOLDS_WHATEVER_THE_EFFORT.includes(setting) ? undefined : (call.level ?? ""), said };
}

/** A schema that strict mode does not allow is the caller's to mend, so only a refusal of the field itself counts. */
function refusesStrict({ body }: Composed, { words, params }: Refusal): boolean {
  const wasSent = body.tools?.some((tool) => ("function" in tool ? tool.function : tool).strict);
  const isNamed = /\bstrict\b/i.test([words, ...params].join(" ")) && !/schema|response_format/i.test(words);
  return Boolean(wasSent) && isNamed && (UNKNOWN_NAME.test(words) || UNSUPPORTED.test(words));
}

/** What to change after a refusal, if it names something of ours that has not been changed in this call yet. */
export function correctionFor(call: Composed, refusal: Refusal, tried: readonly Correction[]): Correction | undefined {
  const { status, words, said } = refusal;
  const isNew = (one: Correction | undefined) => one && !tried.some(({ name }) => name === one.name);
  const { body } = call;
  if (!isResponses(body) && /v1\/responses|responses (api|endpoint)/i.test(words))
    return [{ name: TO_RESPONSES, withTools: /\btools?\b/i.test(words), said }].find(isNew);
  if (status === 404) return undefined;
  const sentReasoning = !isResponses(body) && body.messages.some((message) => EARLIER_REASONING in message);
  if (sentReasoning && words.includes(EARLIER_REASONING) && (UNKNOWN_NAME.test(words) || UNSUPPORTED.test(words)))
    return [{ name: EARLIER_REASONING, said }].find(isNew);
  if (refusesStrict(call, refusal)) return [{ name: STRICT_TOOLS, said }].find(isNew);
  // The same complaint again means that the change did not help.
  if (tried.some((one) => one.said === said && !call.fields.some(({ sent }) => mentions(words, sent.name))))
    return undefined;
  return suspects(call, refusal)
    .map((field) => correct(field, call, refusal))
    .find(isNew);
}

/** Servers refuse pictures in many words, so where nothing else explains a refusal, the earlier ones are left out. */
export function picturesCorrection(
  messages: readonly ChatMessage[],
  { status, said, isOfPictures }: Refusal,
  tried: readonly Correction[],
): Correction | undefined {
  const hasPictures = (message?: ChatMessage): boolean => Boolean(message?.images?.length);
  const areAllEarlier = messages.some(hasPictures) && !hasPictures(messages.findLast(({ role }) => role === "user"));
  const isNew = !tried.some(({ name }) => name === EARLIER_PICTURES);
  return areAllEarlier && isNew && (isOfPictures || status !== 404) ? { name: EARLIER_PICTURES, said } : undefined;
}
