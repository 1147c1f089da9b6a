import { expand } from "@/lib/prompt/macros";
import { characterOf, usesPart } from "../character/character";
import { loreSections } from "../character/lore-sections";
import { isUnconditional } from "../character/lorebook";
import { macrosAreOn } from "../edit-settings";
import { tidyName } from "../import/naming";
import { sentBody } from "../outline";
import type { Persona } from "../persona";
import { forUnnamedUser } from "../unnamed-user";
import { guardsLeftOut } from "./left-out";

const BASE_MODEL = "llama3.2";

/** A Modelfile's text is fixed, so it takes no entry that waits for a keyword, and nothing can go with each question. */
function systemOf(persona: Persona, fillKept: (text: string) => string): string {
  const { settings } = persona;
  const { lorebook, samples, note, instructions } = characterOf(settings);
  const entries = usesPart(settings, "lorebook") ? lorebook.entries.filter(isUnconditional) : [];
  const { sections } = loreSections(entries, {
    source: "",
    budget: lorebook.budget,
    expand: (text) => ({ text, varies: false }),
  });
  const before = sections.before.map(({ text }) => fillKept(text));
  const after = [
    ...[...sections.after, ...sections.notes].map(({ text }) => text),
    ...(usesPart(settings, "samples") ? samples : []),
    ...(usesPart(settings, "instructions") ? [note, instructions] : []),
  ].map(fillKept);
  return [...before, sentBody(persona).trimEnd(), ...after, settings.reminder].filter(Boolean).join("\n\n");
}

export function toModelfile(persona: Persona, name: string): string {
  const fillsMacros = macrosAreOn(persona.settings);
  const settings = fillsMacros ? forUnnamedUser(persona.settings) : persona.settings;
  const scope = { values: { char: characterOf(persona.settings).nickname || name, user: "User" }, chat: "", round: 0 };
  const fillKept = (text: string): string => (fillsMacros ? expand(text, scope, "").text.trim() : text);
  const quote = (written: string): string => {
    const text = usesPart(settings, "macros") ? fillKept(written) : written;
    const filled = fillsMacros ? text.replace(/\{\{char\}\}/gi, () => name).replace(/\{\{user\}\}/gi, "User") : text;
    // Ollama deletes every space and line break outside ASCII, which would run words together.
    const spaced = filled.replace(/\p{Zs}/gu, " ").replace(/[\u2028\u2029]/g, "\n");
    // The format has no escapes, and a quote at either end would run into the marks.
    return `"""${spaced.trim().replaceAll('"""', "'''").replace(/^"/, '\n"').replace(/"$/, '"\n')}"""`;
  };
  return [
    `# Name: ${tidyName(name)}`,
    "# Set FROM to a model that you have.",
    ...(settings.guards.length > 0 ? [`# ${guardsLeftOut(persona)}`] : []),
    `FROM ${BASE_MODEL}`,
    `SYSTEM ${quote(systemOf(persona, fillKept))}`,
    ...(settings.greeting ? [`MESSAGE assistant ${quote(settings.greeting)}`] : []),
    ...settings.examples.flatMap(({ user, assistant }) => [
      `MESSAGE user ${quote(user)}`,
      `MESSAGE assistant ${quote(assistant)}`,
    ]),
    "",
  ].join("\n");
}
