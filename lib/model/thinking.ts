import type { Adjustment } from "./adjustments";
import type { Profile } from "./profiles/types";
import type { CallOptions } from "./types";

/** Thinking counts against the reply limit, and can use up a smaller one before the answer begins. */
export const MIN_TOKENS_TO_THINK = 1000;

export interface Thinking {
  /** The effort to send, in the model's own word. Without one, the model decides. */
  level?: string;
  /** It will think, as far as is known. */
  isOn: boolean;
  adjustment?: Adjustment;
}

export const forcesTool = ({ tools, tool_choice }: CallOptions): boolean =>
  Boolean(tools?.length) && (tool_choice === "required" || typeof tool_choice === "object");

function wantsDirectAnswer(profile: Profile, options: CallOptions): boolean {
  const { quick, tools, max_tokens = MIN_TOKENS_TO_THINK } = options;
  const toolsForbidIt = Boolean(tools?.length) && profile.responses === "thinking-with-tools";
  return quick || forcesTool(options) || max_tokens < MIN_TOKENS_TO_THINK || toolsForbidIt;
}

export function decideThinking(profile: Profile, options: CallOptions): Thinking {
  const { thinks, dialect, levels } = profile;
  const asked = options.reasoning_effort;
  const setting = "reasoning_effort";
  if (asked && asked !== "none") {
    const hasNoSay = thinks === "never" || (thinks === "always" && !dialect);
    if (hasNoSay) return { isOn: thinks === "always", adjustment: { kind: "unsupported", setting } };
    return { level: levels?.[asked] ?? asked, isOn: true };
  }
  if (thinks === "never") return { isOn: false };
  if (!asked && !wantsDirectAnswer(profile, options)) return { isOn: thinks === "by-default" || thinks === "always" };
  if (thinks === "always") {
    return { level: levels?.none, isOn: true, adjustment: { kind: "thinking-least", setting, to: levels?.none } };
  }
  // A server that we know nothing of gets no field that was not asked for.
  if (!asked && !dialect) return { isOn: false };
  const isNews = !asked && thinks === "by-default";
  return { level: "none", isOn: false, adjustment: isNews ? { kind: "thinking-off", setting } : undefined };
}
