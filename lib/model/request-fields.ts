import type { Adjustment } from "./adjustments";
import { DIALECTS } from "./profiles/dialects";
import type { Profile, Setting } from "./profiles/types";
import { flattened } from "./protocols/responses-input";
import { forcesTool, MIN_TOKENS_TO_THINK, type Thinking } from "./thinking";
import type { CallOptions } from "./types";

/** One optional part of a body. */
export interface Field {
  /** Our name for it. */
  setting: string;
  /** The server's. A dot goes one level down. */
  name: string;
  value: unknown;
}

const SETTINGS: readonly Exclude<Setting, "strict">[] = [
  "temperature",
  "max_tokens",
  "top_p",
  "top_k",
  "seed",
  "stop",
  "presence_penalty",
  "frequency_penalty",
  "response_format",
  "tool_choice",
  "parallel_tool_calls",
  "stream_options",
];

const RESPONSES_NAMES: Profile["names"] = { max_tokens: "max_output_tokens", response_format: "text.format" };
const RESPONSES_LACKS: readonly Setting[] = ["top_k", "seed", "stop", "presence_penalty", "frequency_penalty"];
const RESPONSES_MIN_TOKENS = 16;

/** A quick call's small limit is meant for the answer, so a model that cannot stop thinking gets room on top. */
function replyLimit({ thinks }: Profile, options: CallOptions, responses: boolean): number | undefined {
  const { max_tokens: limit, quick, ceiling = Number.POSITIVE_INFINITY } = options;
  if (limit === undefined) return undefined;
  const room = quick && thinks === "always" && limit < MIN_TOKENS_TO_THINK ? MIN_TOKENS_TO_THINK : 0;
  return Math.max(Math.min(limit + room, ceiling), responses ? RESPONSES_MIN_TOKENS : 0);
}

export function obstacleTo(setting: Setting, profile: Profile, isThinking: boolean): Adjustment["kind"] | undefined {
  const has = (list?: readonly Setting[]) => list?.includes(setting);
  if (has(profile.refuses)) return "unsupported";
  if (isThinking && has(profile.refusesWhileThinking))
    return profile.thinks === "always" ? "unsupported" : "unsupported-while-thinking";
  if (has(profile.ignores)) return "ignored";
  return isThinking && has(profile.ignoresWhileThinking) ? "ignored-while-thinking" : undefined;
}

function thinkingFields({ dialect = "effort" }: Profile, { level }: Thinking, responses: boolean): Field[] {
  const setting = "reasoning_effort";
  if (!responses) {
    return Object.entries(level ? DIALECTS[dialect](level) : {}).map(([name, value]) => ({ setting, name, value }));
  }
  return [
    ...(level ? [{ setting, name: "reasoning.effort", value: level }] : []),
    { setting: "reasoning.summary", name: "reasoning.summary", value: "auto" },
    // Nothing is stored on the server, so reasoning can only come back sealed in the request.
    { setting: "include", name: "include", value: ["reasoning.encrypted_content"] },
  ];
}

/** The setting of two fields that stand or fall together. */
export const LOGPROBS = "logprobs";

function oddsFields({ top_logprobs }: CallOptions, responses: boolean): Field[] {
  if (!top_logprobs || responses) return [];
  return Object.entries({ logprobs: true, top_logprobs }).map(([name, value]) => ({ setting: LOGPROBS, name, value }));
}

/** Only what was asked for: every optional field is refused by some provider. */
export function chooseFields(
  profile: Profile,
  options: CallOptions,
  thinking: Thinking,
  responses: boolean,
): { fields: Field[]; adjustments: Adjustment[] } {
  const { tools, tool_choice } = options;
  const values = {
    ...options,
    max_tokens: replyLimit(profile, options, responses),
    tool_choice: tools?.length && tool_choice !== "auto" ? tool_choice : undefined,
    parallel_tool_calls: tools?.length ? options.parallel_tool_calls : undefined,
    stream_options: responses ? undefined : { include_usage: true },
  };
  const fields: Field[] = [];
  const adjustments: Adjustment[] = [];
  for (const setting of SETTINGS) {
    const value = values[setting];
    if (value === undefined) continue;
    const isFree = setting === "tool_choice" && !forcesTool(options);
    const isLacking = responses && RESPONSES_LACKS.includes(setting);
    const kind = isLacking ? "unsupported" : isFree ? undefined : obstacleTo(setting, profile, thinking.isOn);
    // Nobody asked for stream_options, so nobody needs to hear of it.
    if (kind && setting !== "stream_options") adjustments.push({ kind, setting });
    if (kind?.startsWith("unsupported")) continue;
    const name = (responses ? RESPONSES_NAMES : profile.names)?.[setting] ?? setting;
    fields.push({ setting, name, value: responses ? flattened(value) : value });
  }
  if ((values.max_tokens ?? 0) > (options.max_tokens ?? 0))
    adjustments.push({ kind: "raised", setting: "max_tokens", to: String(values.max_tokens) });
  return {
    fields: [...fields, ...oddsFields(options, responses), ...thinkingFields(profile, thinking, responses)],
    adjustments,
  };
}

export function joinFields(fields: readonly Field[]): object {
  const joined: Record<string, unknown> = {};
  for (const { name, value } of fields) {
    const [outer = name, inner] = name.split(".");
    joined[outer] = inner ? Object.assign({}, joined[outer], { [inner]: value }) : value;
  }
  return joined;
}
