const toggle = (level: string) => ({ type: level === "none" ? "disabled" : "enabled" });
const BUDGETS: Record<string, number> = { low: 1024, medium: 4096, high: 16_384 };

/** The fields that ask for a level of thinking, where "none" is off. */
export const DIALECTS = {
  effort: (level) => ({ reasoning_effort: level }),
  toggle: (level) => ({ thinking: toggle(level) }),
  "toggle-and-effort": (level) => ({ thinking: toggle(level), ...(level !== "none" && { reasoning_effort: level }) }),
  flag: (level) => ({ enable_thinking: level !== "none" }),
  template: (level) => ({
    chat_template_kwargs: { enable_thinking: level !== "none", ...(level !== "none" && { reasoning_effort: level }) },
  }),
  "flag-and-template": (level) => ({
    enable_thinking: level !== "none",
    chat_template_kwargs: { enable_thinking: level !== "none" },
  }),
  nested: (level) => ({ reasoning: { effort: level } }),
  budget: (level) => ({ thinking: { ...toggle(level), ...(level !== "none" && { budget_tokens: BUDGETS[level] }) } }),
  adaptive: (level) =>
    level === "none"
      ? { thinking: toggle(level) }
      : { thinking: { type: "adaptive" }, output_config: { effort: level } },
} satisfies Record<string, (level: string) => Record<string, unknown>>;

export type Dialect = keyof typeof DIALECTS;
