import { AppError } from "@/lib/http/errors";
import { personaFile } from "@/lib/persona/library";
import { type Persona, toPersona } from "@/lib/persona/persona";
import { DEFAULT_PERSONA, type PersonaStamp } from "@/lib/persona/types";
import type { Locale } from "@/lib/text/locale";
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

/** Read once for a turn, so that a save in the middle of it changes nothing. */
export function resolvePersona({ personas }: Services, input: TurnInput): TurnPersona | null {
  if (input.exact || (input.persona === null && input.source === undefined)) return null;
  const id = input.persona ?? DEFAULT_PERSONA;
  const persona = input.source === undefined ? personas.load(id) : toPersona(input.source);
  if (!persona.body.trim()) {
    throw new AppError("draft_empty", 422, [
      "The persona in the editor is empty. Write a line, or discard the draft.",
      "编辑器里的人设是空的。请写一些内容，或放弃草稿。",
    ]);
  }
  const stamp = { id, name: personas.nameOf(persona, id), version: persona.version, draft: input.source !== undefined };
  return {
    ...persona,
    id,
    file: personaFile(id),
    stamp,
    language: persona.settings.language ?? languageOf(persona.body),
  };
}
