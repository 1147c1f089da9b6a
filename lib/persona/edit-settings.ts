import { CARD_PARTS, type CardPart, OPTIONAL_SECTIONS, type OptionalSection } from "@/lib/prompt/section-ids";
import { sectionIdOf } from "@/lib/prompt/sections";
import { quoteValues, splitFrontMatter } from "@/lib/text/front-matter";
import { parseYaml } from "@/lib/text/yaml";
import { type PersonaSettings, parsePersona } from "./format";
import type { Grant } from "./tool-names";
import { addItem, clearValue, removeItems, replaceValue, toYaml } from "./yaml-entry";

/** The new text, or null where the front matter is too broken or too unusual to be changed safely. */
export type Edited = string | null;

type Key = keyof PersonaSettings;
type IsWanted = (settings: PersonaSettings) => boolean;

function rewriteEntry(header: string, key: string, edit: (entry: string) => string): string {
  const indent = /^( *)[^\s#]/m.exec(header)?.[1] ?? "";
  const continuation = `(?:(?:[ \\t]*(?:#.*)?\\n)*${indent}(?:[ \\t\\u3000]+\\S|[-\\]]).*\\n)*`;
  const found = new RegExp(`^${indent}["']?${key}["']?[ \\t]*[:：].*\\n${continuation}`, "im").exec(header);
  if (!found) return header + edit(`${indent}${key}:\n`);
  const entry = found[0]
    .replace(/^([^:：]*)： */, "$1: ")
    .replace(/^[\t\u3000]+/gm, (tabs) => "  ".repeat(tabs.length));
  const [before, after] = [header.slice(0, found.index), header.slice(found.index + found[0].length)];
  const edited = edit("problem" in parseYaml(entry) ? quoteValues(entry) : entry);
  // Comments with no key among them would no longer be front matter, and would be sent.
  const onlyComments = (before + after).trim() && !/^\s*[^\s#]/m.test(before + after);
  return before + (edited || (onlyComments ? `${indent}${key}:\n` : "")) + after;
}

function withEntry(source: string, key: string, edit: (entry: string) => string): string {
  const { header } = splitFrontMatter(source);
  const next = rewriteEntry(header ?? "", key, edit);
  if (header === null) return next ? `---\n${next}---\n${source}` : source;
  const start = source.indexOf("\n", source.indexOf("---")) + 1;
  const closing = source.slice(start + header.length);
  const rest = closing.replace(/^.*\n?/, "");
  return next.trim() || splitFrontMatter(rest).header !== null ? source.slice(0, start) + next + closing : rest;
}

/** The result is read back, and counts only if that one setting changed as wanted. */
function checked(source: string, key: Key, change: () => string, isWanted: IsWanted): Edited {
  const before = parsePersona(source);
  // What could not be read would be written over.
  if (before.unreadable[key]) return null;
  if (isWanted(before.settings)) return source;
  const edited = change();
  const after = parsePersona(edited);
  const [was, is] = [before, after].map(({ settings, body }) =>
    JSON.stringify([{ ...settings, [key]: undefined }, body.trimStart()]),
  );
  return was === is && after.problems.length <= before.problems.length && isWanted(after.settings) ? edited : null;
}

export function editSetting(source: string, key: Key, edit: (entry: string) => string, isWanted: IsWanted): Edited {
  return checked(source, key, () => withEntry(source, key, edit), isWanted);
}

export function setSetting(
  source: string,
  key: "macros" | "greeting" | "reminder" | "personality" | "custom_personality",
  value: string | boolean | undefined,
): Edited {
  const edit = (entry: string): string =>
    value === undefined ? clearValue(entry) : replaceValue(entry, toYaml(value));
  return editSetting(source, key, edit, (settings) => settings[key] === value);
}

export function macrosAreOn({ macros, sections }: PersonaSettings): boolean {
  return macros ?? sections.length > 0;
}

export function switchMacros(source: string, on: boolean): Edited {
  const byDefault = parsePersona(source).settings.sections.length > 0;
  return setSetting(source, "macros", on === byDefault ? undefined : on);
}

export function switchSection(source: string, id: OptionalSection, on: boolean): Edited {
  const edit = (entry: string): string => {
    if (on) return addItem(entry, id);
    const listed = removeItems(entry, (item) => item.toLowerCase() === id);
    if (!/^[^#]*\ball\b/im.test(entry)) return listed;
    return replaceValue(entry, `[${OPTIONAL_SECTIONS.filter((other) => other !== id).join(", ")}]`);
  };
  return editSetting(source, "sections", edit, ({ sections }) => sections.includes(id) === on);
}

export function withEverySection(source: string): Edited {
  const isWanted = ({ sections }: PersonaSettings): boolean => OPTIONAL_SECTIONS.every((id) => sections.includes(id));
  return editSetting(source, "sections", (entry) => replaceValue(entry, "all"), isWanted);
}

export function setCardParts(source: string, parts: readonly CardPart[]): Edited {
  const listed = CARD_PARTS.filter((part) => parts.includes(part));
  const yaml = listed.length === CARD_PARTS.length ? "all" : listed.length > 0 ? `[${listed.join(", ")}]` : "none";
  const isWanted = ({ from_card }: PersonaSettings): boolean => from_card?.join() === listed.join();
  return editSetting(source, "from_card", (entry) => replaceValue(entry, yaml), isWanted);
}

export type Ability = "tools" | "skills" | "teams";

export function hasAbility(settings: PersonaSettings, key: Ability): boolean {
  return Object.keys(settings[key]).length > 0;
}

/** Anything but `all` waits under a key such as `tools_off`, which nothing reads, until it is switched on again. */
export function switchAbility(source: string, key: Ability, on: boolean): Edited {
  const resting = `${key}_off`;
  const rename = (text: string, from: string, to: string): string =>
    withEntry(
      withEntry(text, to, () => ""),
      from,
      (entry) => entry.replace(new RegExp(from, "i"), to),
    );
  const change = (): string => {
    if (on && new RegExp(`^ *${resting}:`, "im").test(splitFrontMatter(source).header ?? ""))
      return rename(source, resting, key);
    if (on) return withEntry(source, key, (entry) => replaceValue(entry, "all"));
    const isAll = /^(\["all"\]|\{"all":"default"\})$/.test(JSON.stringify(parsePersona(source).settings[key]));
    return isAll
      ? withEntry(
          withEntry(source, resting, () => ""),
          key,
          clearValue,
        )
      : rename(source, key, resting);
  };
  return checked(source, key, change, (settings) => hasAbility(settings, key) === on);
}

export function setGrant(source: string, name: string, grant: Grant): Edited {
  const grants = Object.entries({ ...parsePersona(source).settings.tools, [name]: grant });
  const yaml = `{${grants.map(([tool, value]) => `${toYaml(tool)}: ${value}`).join(", ")}}`;
  const isWanted = ({ tools }: PersonaSettings): boolean => grants.every(([tool, value]) => tools[tool] === value);
  return editSetting(source, "tools", (entry) => replaceValue(entry, yaml), isWanted);
}

/** `name` is the heading as `skip` lists it. */
export function switchHeading(source: string, name: string, on: boolean): Edited {
  const matches = (item: string): boolean => sectionIdOf(item) === sectionIdOf(name);
  const edit = (entry: string): string => (on ? removeItems(entry, matches) : addItem(entry, name));
  return editSetting(source, "skip", edit, ({ skip }) => skip.some(matches) !== on);
}

/** Keeps the front matter as it is. An empty block shields a body that would otherwise pass for front matter. */
export function replaceBody(source: string, body: string): string {
  const old = splitFrontMatter(source);
  if (old.header === null) return splitFrontMatter(body).header === null ? body : `---\n---\n${body}`;
  return source.slice(0, source.length - old.body.length).replace(/(?<!\n)$/, "\n") + body;
}
