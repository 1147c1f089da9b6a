import { macrosAreOn } from "../edit-settings";
import { tidyName } from "../import/naming";
import { sentBody } from "../outline";
import type { Persona } from "../persona";
import { forUnnamedUser } from "../unnamed-user";

const BASE_MODEL = "llama3.2";

export function toModelfile(persona: Persona, name: string): string {
  const fillsMacros = macrosAreOn(persona.settings);
  const settings = fillsMacros ? forUnnamedUser(persona.settings) : persona.settings;
  const quote = (text: string): string => {
    const filled = fillsMacros ? text.replace(/\{\{char\}\}/gi, () => name).replace(/\{\{user\}\}/gi, "User") : text;
    // Ollama deletes every space and line break outside ASCII, which would run words together.
    const spaced = filled.replace(/\p{Zs}/gu, " ").replace(/[\u2028\u2029]/g, "\n");
    // The format has no escapes, and a quote at either end would run into the marks.
    return `"""${spaced.trim().replaceAll('"""', "'''").replace(/^"/, '\n"').replace(/"$/, '"\n')}"""`;
  };
  // A Modelfile can send nothing with each question.
  const system = settings.reminder ? `${sentBody(persona).trimEnd()}\n\n${settings.reminder}` : sentBody(persona);
  return [
    `# Name: ${tidyName(name)}`,
    "# Set FROM to a model that you have.",
    `FROM ${BASE_MODEL}`,
    `SYSTEM ${quote(system)}`,
    ...(settings.greeting ? [`MESSAGE assistant ${quote(settings.greeting)}`] : []),
    ...settings.examples.flatMap(({ user, assistant }) => [
      `MESSAGE user ${quote(user)}`,
      `MESSAGE assistant ${quote(assistant)}`,
    ]),
    "",
  ].join("\n");
}
