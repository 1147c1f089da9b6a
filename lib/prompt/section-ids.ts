/** The sections that a persona can ask for, in the order in which they are sent. Its body follows `identity`. */
export const STABLE_SECTIONS = ["identity", "personality", "principles", "safety", "tone", "commands"] as const;
/** These describe what a persona has, and come with it. */
export const ABILITY_SECTIONS = ["tools", "skills", "teams", "memory-guidance"] as const;
export const CHANGING_SECTIONS = ["project", "memories", "summary", "channel", "environment"] as const;
export const TURN_SECTIONS = ["time"] as const;

export const OPTIONAL_SECTIONS = [...STABLE_SECTIONS, ...CHANGING_SECTIONS, ...TURN_SECTIONS] as const;
export type OptionalSection = (typeof OPTIONAL_SECTIONS)[number];

/** What `from_card` can switch on. They stand apart from the add-ons, so that `sections: all` never sends them. */
export const CARD_PARTS = ["lorebook", "instructions", "samples", "greetings", "macros"] as const;
export type CardPart = (typeof CARD_PARTS)[number];
