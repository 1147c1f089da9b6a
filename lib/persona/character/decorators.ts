const isCount = (value: string): boolean => /^\d{1,6}$/.test(value);
const always = (): boolean => true;

/** The decorators that we follow, each with the test of its value. */
const FOLLOWED = {
  activate: always,
  dont_activate: always,
  activate_only_after: isCount,
  activate_only_every: isCount,
  keep_activate_after_match: always,
  dont_activate_after_match: always,
  scan_depth: isCount,
  is_greeting: isCount,
  additional_keys: Boolean,
  exclude_keys: Boolean,
  depth: (value: string) => /^-?\d+$/.test(value),
  position: (value: string) => ["before_desc", "after_desc", "personality", "scenario"].includes(value),
};

export type Decorators = Partial<Record<keyof typeof FOLLOWED, string>>;

const isFollowed = (name: string): name is keyof Decorators => Object.hasOwn(FOLLOWED, name);

/** Takes the `@@name value` lines out of an entry. An `@@@` line counts only where the one above it could not. */
export function takeDecorators(content: string): { text: string; decorators: Decorators } {
  const decorators: Decorators = {};
  let wasFollowed = false;
  const lines = content.split("\n").filter((line) => {
    const [, marks, name = "", rest = ""] = /^(@@@?)([a-z_]+)(\s.*)?$/.exec(line.trim()) ?? [];
    if (!marks) return true;
    if (marks === "@@@" && wasFollowed) return false;
    wasFollowed = isFollowed(name) && FOLLOWED[name](rest.trim());
    if (wasFollowed && isFollowed(name)) decorators[name] ??= rest.trim();
    return false;
  });
  return { text: lines.join("\n").trim(), decorators };
}
