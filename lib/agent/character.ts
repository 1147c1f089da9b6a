import { activate, type Moment } from "@/lib/persona/character/activate";
import { characterOf, greetingsOf, usesPart } from "@/lib/persona/character/character";
import { KeyFinder } from "@/lib/persona/character/keywords";
import { loreSections } from "@/lib/persona/character/lore-sections";
import { macrosAreOn } from "@/lib/persona/edit-settings";
import { MAX_NAME_LENGTH } from "@/lib/persona/import/naming";
import { forUnnamedUser } from "@/lib/persona/unnamed-user";
import { type Expanded, expand } from "@/lib/prompt/macros";
import type { CardSections, PersonaText } from "@/lib/prompt/pipeline";
import type { SectionText } from "@/lib/prompt/sections";
import { fill, type Values } from "@/lib/prompt/template";
import { textKey } from "@/lib/text/ids";
import type { TurnContext } from "./context";
import type { TurnPersona } from "./persona";

// What a persona's `from_card` adds to one model call.

/** For all of a lorebook's keys together. A student gets less, since the whole class waits meanwhile. */
const SCAN_MS = { usual: 250, student: 50 };
const CONTEXT_SHARE = 3;
const NAMED = 5;

interface Context extends TurnContext {
  persona: TurnPersona;
  contextTokens?: number | null;
}

type Expand = (text: string, place: string) => Expanded;

export interface CardText extends Pick<PersonaText, "greeting" | "greetingTitle" | "examples"> {
  /** For the body, the greeting, the examples and the reminder. */
  expand: Expand;
  card: CardSections;
  samples: Expanded;
}

function nameSome(names: readonly string[], separator: string): string {
  const some = names.slice(0, NAMED).map((name) => name.slice(0, MAX_NAME_LENGTH).toWellFormed());
  return some.join(separator) + (names.length > NAMED ? ` (+${names.length - NAMED})` : "");
}

function loreFor(context: Context, moment: Moment, expandKept: Expand): CardSections {
  const { input, persona, problems, contextTokens } = context;
  const book = characterOf(persona.settings).lorebook;
  const finder = new KeyFinder(["student", "visitor"].includes(input.actor.role) ? SCAN_MS.student : SCAN_MS.usual);
  const isOn = usesPart(persona.settings, "lorebook") && !input.omit?.includes("lore");
  const fillKey = (text: string): string => (/[{<]/.test(text) ? expandKept(text, "keys").text : text);
  const entries = isOn ? activate(book, moment, finder, fillKey) : [];
  const budget = Math.min(book.budget, contextTokens ? Math.floor(contextTokens / CONTEXT_SHARE) : book.budget);
  const { sections, leftOut } = loreSections(entries, { source: persona.file, budget, expand: expandKept });

  const report = (names: readonly string[], word: (english: string, chinese: string) => [string, string]): unknown =>
    names.length > 0 && problems.push(word(nameSome(names, ", "), nameSome(names, "、")));
  const [advice, 建议] =
    budget < book.budget
      ? [
          "That is a third of this model's context, so choose a larger model.",
          "这已是该模型上下文的三分之一，请换用更大的模型。",
        ]
      : [
          "Raise token_budget under character_book in the persona.",
          "可以调高人设中 character_book 下的 token_budget。",
        ];
  report(
    leftOut.map(({ title }) => title),
    (english, chinese) => [
      `Left out to keep the lorebook within its budget of ${budget} tokens: ${english}. ${advice}`,
      `世界书的预算是 ${budget} token，因此没有发送：${chinese}。${建议}`,
    ],
  );
  report([...finder.invalid], (english, chinese) => [
    `These lorebook keys are not valid patterns, or are too long, and never match: ${english}. Mend them in the persona.`,
    `这些世界书关键词不是有效的正则，或者太长，永远不会匹配：${chinese}。请在人设中改正。`,
  ]);
  report([...finder.slow], (english, chinese) => [
    `The search for these lorebook keys ran out of time, so they count as not found: ${english}. Simplify them in the persona.`,
    `查找这些世界书关键词时超时，已按未找到处理：${chinese}。请在人设中简化它们。`,
  ]);
  return sections;
}

/** `plain` has the values of the three placeholders that any persona can have, and `clock` the other dates and times. */
export function cardTextFor(context: Context, plain: Values, clock: Values): CardText {
  const { services, input, persona, config } = context;
  const { settings } = persona;
  const character = characterOf(settings);
  const hasMacros = macrosAreOn(settings);

  // Tool calls made for the question must not push it out of the scanned messages.
  const asked = input.messages.slice(0, input.messages.findLastIndex(({ role }) => role === "user") + 1);
  const questions = asked.filter(({ role }) => role === "user");
  const round = (input.earlierRounds ?? 0) + questions.length;
  // Every setup and sample of a run draws alike, and so does a caller that names no chat.
  const chat = (!services.frozen && input.chatId) || textKey(questions[0]?.content ?? "");
  const values = {
    ...plain,
    ...clock,
    char: character.nickname.slice(0, MAX_NAME_LENGTH).toWellFormed() || plain.char,
  };
  const isSaidOnce = (place: string): boolean => place === "greeting" || place.startsWith("examples:");
  // What lay unsent under `card` has no earlier behaviour to keep, so it needs no second switch.
  const expandKept: Expand = (text, place) =>
    hasMacros ? expand(text, { values, chat, round: isSaidOnce(place) ? 0 : round }, place) : { text, varies: false };

  // One that is only a comment would show nothing, and so no arrows by which to leave it.
  const greetings = greetingsOf(settings).filter(
    ({ text, number }) => !number || expandKept(text, "greeting").text.trim(),
  );
  // One that was removed since it was chosen gives way to the first.
  const at = greetings[input.greeting ?? 0] ? (input.greeting ?? 0) : 0;
  const { text: written = settings.greeting, number = 0 } = greetings[at] ?? {};
  const expandOwn: Expand = (text, place) =>
    usesPart(settings, "macros") || (place === "greeting" && number > 0)
      ? expandKept(text, place)
      : { text: fill(text, plain), varies: false };
  const chosen = {
    ...settings,
    greeting: number > 0 && hasMacros ? written?.replace(/<user>/gi, "{{user}}") : written,
  };
  const { greeting, examples } = hasMacros && !config.persona.user_name ? forUnnamedUser(chosen) : chosen;

  const opening = greeting && !input.omit?.includes("greeting") ? [expandOwn(greeting, "greeting").text] : [];
  const spoken = asked.flatMap(({ role, content }) =>
    role === "user" || (role === "assistant" && content) ? content : [],
  );
  const said = [...(input.earlierRounds ? [] : opening), ...spoken];
  const replies = opening.length + Math.max(0, round - 1);
  const card = loreFor(context, { said, replies, greeting: number, seed: `${chat}|${round}` }, expandKept);

  const note = (id: string, text: string): SectionText => {
    const sent = usesPart(settings, "instructions") ? expandKept(text, id).text.trim() : "";
    return { id, title: "", source: persona.file, stability: "turn", text: sent };
  };
  card.notes.push(note("character-note", character.note), note("post-history", character.instructions));
  return {
    greeting,
    greetingTitle: greetings.length > 1 ? `${at + 1}/${greetings.length}` : "",
    examples,
    expand: expandOwn,
    card,
    samples: expandKept(usesPart(settings, "samples") ? character.samples.join("\n\n") : "", "samples"),
  };
}
