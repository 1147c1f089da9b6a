import type { Profile, Row } from "./types";

const PENALTIES = ["presence_penalty", "frequency_penalty"] as const;
const RANDOMNESS = ["temperature", "top_p", ...PENALTIES] as const;

const ALWAYS: Profile = { thinks: "always", levels: { none: "low" } };
/** Its efforts are low, high and max. */
const ALWAYS_LOW_OR_HIGH: Profile = { thinks: "always", dialect: "effort", levels: { none: "low", medium: "high" } };
const ALL_REASONING_BACK: Profile = { reasoningBack: { field: "reasoning_content", on: "all" } };

/** What holds for a model whoever serves it, a relay included. Names are in lower case, and later rows win. */
export const FAMILIES: readonly Row[] = [
  { model: /\b(chat)?gpt-?[34]/, thinks: "never" },
  {
    model: /\bgpt-?[5-9](?!\d)|(^|\/)o[1-9]\b/,
    thinks: "by-default",
    dialect: "effort",
    names: { max_tokens: "max_completion_tokens" },
    refuses: ["stop"],
    refusesWhileThinking: RANDOMNESS,
  },
  { model: /(^|\/)o[1-9]\b/, ...ALWAYS },
  { model: /\bgpt-?5(?![.\d])/, thinks: "always", levels: { none: "minimal" } },
  { model: /\bgpt-?5\.[1-4]\b/, thinks: "when-asked" },
  { model: /\bgpt-?(5\.[4-9]|[6-9](?!\d))/, responses: "thinking-with-tools" },
  { model: /\bgpt-?(6(\.\d+)?-astra|6\.[1-9]\d*-sol)/, ...ALWAYS, responses: "with-tools" },
  { model: /\bgpt-?[5-9][\d.]*-codex/, ...ALWAYS, responses: "always" },
  {
    model: /(\bgpt-?[5-9][\d.]*|(^|\/)o[1-9])-pro\b/,
    thinks: "always",
    levels: { none: "medium", low: "medium" },
    responses: "always",
  },
  { model: /\bgpt-?5-chat/, thinks: "never" },
  { model: /\bgpt-oss/, ...ALWAYS, dialect: "effort" },

  // DeepSeek refuses a request with tools in which any earlier reply lacks the field.
  { model: /\bdeepseek-/, reasoningBack: { field: "reasoning_content", on: "all-if-tools", blank: "" } },
  { model: /\bdeepseek-r1|\bqwq\b/, thinks: "always" },
  {
    model: /\bdeepseek-(flash|pro|reasoner|v[4-9])/,
    thinks: "by-default",
    dialect: "toggle-and-effort",
    levels: { medium: "high" },
    refusesWhileThinking: ["tool_choice"],
    ignoresWhileThinking: ["temperature", ...PENALTIES],
  },

  // Kimi takes an empty reasoning_content for a missing one.
  {
    model: /\bkimi-k(2[.p][5-9]|2-thinking|[3-9])/,
    thinks: "by-default",
    dialect: "toggle",
    refuses: RANDOMNESS,
    refusesWhileThinking: ["tool_choice"],
    reasoningBack: { field: "reasoning_content", on: "tool-calls", blank: " " },
  },
  {
    model: /\bkimi-k(2[.p][7-9]|2-thinking|[3-9])/,
    thinks: "always",
    dialect: undefined,
    reasoningBack: { field: "reasoning_content", on: "all", blank: " " },
  },
  { model: /\bkimi-k[3-9]/, ...ALWAYS_LOW_OR_HIGH, refusesWhileThinking: [] },

  // An unknown server may be Alibaba's, which reads the flag, or one that hands the other field to the template.
  { model: /\bqwen-?[3-9]/, thinks: "by-default", dialect: "flag-and-template" },
  { model: /\bqwen-?[3-9][^/]*:/, dialect: "effort" },
  { model: /\bqwen-?(3\.[89]|[4-9])/, ...ALL_REASONING_BACK },
  { model: /\bqwen-?3.*-(coder|instruct)/, thinks: "never" },
  { model: /\bqwen-?3.*-thinking/, thinks: "always", dialect: undefined },

  { model: /\bglm-?(4\.[5-9]|[5-9])/, thinks: "by-default", dialect: "toggle" },
  { model: /\bglm-?(5\.[3-9]|[6-9])/, ...ALWAYS_LOW_OR_HIGH },

  { model: /\bgemini-(2\.5|[3-9])/, ...ALWAYS, dialect: "effort" },
  { model: /\bgemini-2\.5-flash/, thinks: "by-default", levels: {} },

  {
    model: /\bclaude-(3[-.]7|[a-z]+-[4-9])/,
    thinks: "when-asked",
    refusesWhileThinking: ["temperature", "tool_choice"],
  },
  { model: /\bclaude-[a-z]+-(4[-.][7-9]\b|[5-9])/, refuses: ["temperature", "top_p"] },

  { model: /\b(mi|magi|mini|code|dev)stral|\b(pix|mix)tral/, otherNames: { seed: "random_seed" } },
  { model: /\bmagistral/, thinks: "always" },

  // Only names that cannot come to see: a wrong row here would keep a picture from a model that takes it.
  { model: /\bgpt-?3\.5|\bgpt-oss|(^|\/)o[13]-mini\b|\bdeepseek-(r1|v3)|\bqwq\b|\bsmollm/, sees: false },
];
