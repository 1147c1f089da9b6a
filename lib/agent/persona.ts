import { AppError } from "@/lib/errors";
import { personaFile } from "@/lib/persona/library";
import { type Persona, refusalOf, toPersona } from "@/lib/persona/persona";
import type { Release } from "@/lib/persona/release";
import { DEFAULT_PERSONA, type PersonaStamp } from "@/lib/persona/types";
import { sum } from "@/lib/prompt/trim";
import type { Locale } from "@/lib/text/locale";
import { recallFile } from "./frozen";
import type { Services, TurnInput } from "./input";

export interface TurnPersona extends Persona {
  id: string;
  file: string;
  stamp: PersonaStamp;
  /** Of the wording of its sections. */
  language: Locale;
}

/** A Chinese character says about as much as three letters do. */
export function languageOf(text: string): Locale {
  const sample = text.slice(0, 2000);
  return (sample.match(/\p{Script=Han}/gu)?.length ?? 0) * 3 > (sample.match(/[a-z]/gi)?.length ?? 0) ? "zh" : "en";
}

/** YAML aliases could unfold a small file into megabytes of examples, and counting those would stall the server. */
function requireModestExamples({ settings, source }: Persona): void {
  const length = sum(settings.examples.map(({ user, assistant }) => user.length + assistant.length));
  if (length <= 2 * source.length) return;
  throw new AppError("too_large", 413, [
    "Aliases make the examples over twice as long as the persona's file. Write them out, or use fewer.",
    "别名让示例的长度超过了人设文件的两倍。请把它们直接写出，或少用一些。",
  ]);
}

function releasedPersona({ persona: id, name, source }: Release, input: TurnInput): TurnPersona {
  const persona = toPersona(source);
  const stamp = { id: input.persona ?? id, name, version: persona.version, draft: false };
  return {
    ...persona,
    id,
    file: personaFile(id),
    stamp,
    language: persona.settings.language ?? languageOf(persona.body),
  };
}

/** Read once for a turn, so that a save in the middle of it changes nothing. */
export function resolvePersona({ personas, frozen, release }: Services, input: TurnInput): TurnPersona | null {
  if (release) return releasedPersona(release, input);
  if (input.exact || (input.persona === null && input.source === undefined)) return null;
  const asked = input.persona ?? DEFAULT_PERSONA;
  const id = personas.currentId(asked);
  const source = input.source ?? (frozen && recallFile(frozen, personaFile(asked), () => personas.load(id).source));
  const persona = source === undefined ? personas.load(id) : toPersona(source);
  if (!persona.body.trim()) {
    throw new AppError("draft_empty", 422, [
      "The persona in the editor is empty. Write a line, or discard the draft.",
      "编辑器里的人设是空的。请写一些内容，或放弃草稿。",
    ]);
  }
  const refusal = refusalOf(persona, personaFile(id));
  if (refusal) throw refusal;
  requireModestExamples(persona);
  const draft = input.source !== undefined && !input.isPast;
  const stamp = { id, name: personas.nameOf(persona, id), version: persona.version, draft };
  return {
    ...persona,
    id,
    file: personaFile(id),
    stamp,
    language: persona.settings.language ?? languageOf(persona.body),
  };
}
