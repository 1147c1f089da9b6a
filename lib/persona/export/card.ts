import { CARD_WORDING, withOriginal, writeSample } from "../import/card";
import { harmlessOnly, readFront } from "../import/front-matter";
import { recordOf, textOf } from "../import/values";
import { sentBody } from "../outline";
import type { Persona } from "../persona";
import { guardsLeftOut } from "./left-out";

/** Undoes the joining of a card's fields, as far as edits since then allow. */
function splitBody(body: string, system: string) {
  const own = CARD_WORDING.map(({ lead }) => withOriginal(system, lead));
  const lead = [...own, ...CARD_WORDING.map(({ lead }) => lead)].find(
    (text) => text && `${body}\n\n`.startsWith(`${text}\n\n`),
  );
  let rest = body.slice(lead?.length ?? 0);
  const takeLast = (key: "personality" | "scenario"): string => {
    const heading = lead && CARD_WORDING.map((words) => `\n\n${words[key]}\n`).find((text) => rest.includes(text));
    if (!heading) return "";
    const start = rest.lastIndexOf(heading);
    const text = rest.slice(start + heading.length);
    rest = rest.slice(0, start);
    return text;
  };
  const [scenario, personality] = [takeLast("scenario"), takeLast("personality")];
  return {
    description: rest.trim(),
    personality,
    scenario,
    system_prompt: lead && own.includes(lead) ? system : "",
    verbatim: !lead,
  };
}

function withGuardNote(notes: string, persona: Persona): string {
  const note = guardsLeftOut(persona);
  return notes.includes(note) ? notes : `${notes}\n\n${note}`.trim();
}

export function toCardV2(persona: Persona, name: string): string {
  const { source, settings } = persona;
  const {
    card,
    name: _name,
    greeting: _greeting,
    examples: _examples,
    skip: _skip,
    guards: _guards,
    ...front
  } = harmlessOnly(readFront(source).front);
  const kept = recordOf(card);
  const { verbatim, ...fields } = splitBody(sentBody(persona).trim(), textOf(kept.system_prompt));
  const samples = settings.examples.map(({ user, assistant }) =>
    writeSample([
      { role: "user", content: user },
      { role: "assistant", content: assistant },
    ]),
  );
  const data = {
    creator_notes: "",
    post_history_instructions: "",
    alternate_greetings: [],
    tags: [],
    creator: "",
    character_version: "",
    ...kept,
    ...(settings.guards.length > 0 && { creator_notes: withGuardNote(textOf(kept.creator_notes), persona) }),
    name,
    ...fields,
    first_mes: settings.greeting ?? "",
    mes_example: [...samples, textOf(kept.mes_example)].filter(Boolean).join("\n"),
    // What a card has no field for. Each null keeps a reimport from switching that on.
    extensions: { ...recordOf(kept.extensions), soulscope: { macros: null, from_card: null, ...front, verbatim } },
  };
  return `${JSON.stringify({ spec: "chara_card_v2", spec_version: "2.0", data }, null, 2)}\n`;
}
