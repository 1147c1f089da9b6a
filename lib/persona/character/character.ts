import { MACRO_NAMES, macrosIn } from "@/lib/prompt/macros";
import type { CardPart } from "@/lib/prompt/section-ids";
import type { ParsedPersona, PersonaSettings } from "../format";
import { listOf, recordOf, textOf } from "../import/values";
import { type Lorebook, readLorebook } from "./lorebook";

/** What the `card` setting holds that can be sent. */
export interface Character {
  nickname: string;
  lorebook: Lorebook;
  /** The post-history instructions. */
  instructions: string;
  /** SillyTavern's "character's note". */
  note: string;
  /** Those that are not a question with its answer, and so cannot be examples. */
  samples: string[];
  /** The alternatives to `greeting`, as the card numbers them, so some may be empty. */
  greetings: string[];
}

const read = new WeakMap<PersonaSettings, Character>();

/** All of it, switched on or not. */
export function characterOf(settings: PersonaSettings): Character {
  const card = recordOf(settings.card);
  const character = read.get(settings) ?? {
    nickname: textOf(card.nickname),
    lorebook: readLorebook(card.character_book),
    instructions: textOf(card.post_history_instructions),
    note: textOf(recordOf(recordOf(card.extensions).depth_prompt).prompt),
    samples: textOf(card.mes_example)
      .split(/<start>/i)
      .map(textOf)
      .filter(Boolean),
    greetings: listOf(card.alternate_greetings).map(textOf),
  };
  read.set(settings, character);
  return character;
}

export function usesPart({ from_card }: PersonaSettings, part: CardPart): boolean {
  return from_card?.includes(part) ?? false;
}

export interface Greeting {
  text: string;
  /** As `@@is_greeting` counts: 0 is `greeting`, and 1 the card's first alternative. */
  number: number;
}

/** Those that a chat can open with. A request's `greeting` is a place in this list. */
export function greetingsOf(settings: PersonaSettings): Greeting[] {
  const others = usesPart(settings, "greetings") ? characterOf(settings).greetings : [];
  return [settings.greeting ?? "", ...others].flatMap((text, number) => (text.trim() ? { text, number } : []));
}

const PLAIN_MACROS = ["char", "user", "date"];

/** How much each part would add: entries, texts, or kinds of macro that otherwise stay as typed. */
export function countParts({ settings, body }: ParsedPersona): Record<CardPart, number> {
  const { lorebook, instructions, note, samples, greetings } = characterOf(settings);
  const examples = settings.examples.flatMap(({ user, assistant }) => [user, assistant]);
  const macros = macrosIn([body, settings.greeting, settings.reminder, ...examples].join("\n"));
  return {
    lorebook: lorebook.entries.length,
    instructions: [instructions, note].filter(Boolean).length,
    samples: samples.length,
    greetings: greetings.filter(Boolean).length,
    macros: MACRO_NAMES.filter((name) => macros.has(name) && !PLAIN_MACROS.includes(name)).length,
  };
}
