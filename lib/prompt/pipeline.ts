import type { Expanded } from "./macros";
import type { ChatMessage } from "./messages";
import { ABILITY_SECTIONS, CHANGING_SECTIONS, STABLE_SECTIONS, TURN_SECTIONS } from "./section-ids";
import { personaSections, type SectionText, type Stability, sectionIdOf } from "./sections";
import { render, type Values } from "./template";

/** A section's wording as it was read, and the values for its placeholders. */
export interface SectionSource {
  source: string;
  template: string;
  values?: Values;
  /** Its values hold a draw or the time of day. */
  varies?: boolean;
}

/** What a character card adds, by its place. */
export interface CardSections {
  /** Steady text, on each side of the body. */
  before: SectionText[];
  after: SectionText[];
  /** It can differ on every turn, so it follows all the add-ons. */
  changing: SectionText[];
  /** After the question, and so after all the history. */
  notes: SectionText[];
}

export interface PersonaText {
  file: string;
  body: string;
  skip: readonly string[];
  greeting?: string;
  /** Such as "2/3", where there is a choice. */
  greetingTitle?: string;
  examples: readonly { user: string; assistant: string }[];
  /** Fills the macros of the section `id`. For a persona that did not opt in, braces are plain text. */
  expand(text: string, id: string): Expanded;
  card: CardSections;
}

export interface PipelineInput {
  persona: PersonaText | null;
  /** By section id; only what was asked for and could be loaded. */
  sources: Readonly<Record<string, SectionSource | undefined>>;
  /** The system messages of an API caller. */
  caller: string;
  omit: readonly string[];
}

export interface Pipeline {
  /** Joined as they are, they are the system message. With none, there is no system message. */
  system: SectionText[];
  /** Real turns that come before the history, and are never trimmed. */
  turns: (SectionText & { role: ChatMessage["role"] })[];
  /** Added to the question, and stored nowhere. */
  notes: SectionText[];
}

function isOwn(section: SectionText | undefined): boolean {
  return section?.id.startsWith("persona:") ?? false;
}

/** Puts a blank line between sections, but nothing between the persona's own, which stay as written. */
function separate(sections: readonly SectionText[]): SectionText[] {
  return sections.map((section, index) => {
    const next = sections[index + 1];
    if (!next || (isOwn(section) && isOwn(next)) || section.text.endsWith("\n\n")) return section;
    return { ...section, text: section.text + (section.text.endsWith("\n") ? "\n" : "\n\n") };
  });
}

const filled = ({ text, varies }: Expanded): Pick<SectionText, "text" | "stability"> => ({
  text,
  stability: varies ? "changing" : "stable",
});

function ownSections({ body, file, skip, expand }: PersonaText): SectionText[] {
  const skipped = new Set(skip.map(sectionIdOf));
  const sections = personaSections(body, file).filter(({ id }) => !skipped.has(id));
  return sections.map((section) => ({ ...section, ...filled(expand(section.text, section.id)) }));
}

/** The greeting comes first, so that the roles alternate from there to the question. */
function ownTurns({ greeting = "", greetingTitle = "", examples, file, expand }: PersonaText): Pipeline["turns"] {
  const turn = (id: string, role: ChatMessage["role"], written: string): Pipeline["turns"][number] => {
    const { text, stability } = filled(expand(written, id));
    return { id, role, text: text.trim(), title: id === "greeting" ? greetingTitle : "", source: file, stability };
  };
  const exchanges = examples
    .filter(({ user, assistant }) => user.trim() && assistant.trim())
    .flatMap(({ user, assistant }, index) => [
      turn(`examples:${2 * index + 1}`, "user", user),
      turn(`examples:${2 * index + 2}`, "assistant", assistant),
    ]);
  return [turn("greeting", "assistant", greeting), ...exchanges];
}

/** Orders the sections from the steadiest to the most changeable, so that the longest possible prefix repeats. */
export function buildPipeline({ persona, sources, caller, omit }: PipelineInput): Pipeline {
  const omitted = new Set(omit);
  const isSent = ({ id, text }: SectionText): boolean =>
    text !== "" && !omitted.has(id) && !(id.startsWith("examples:") && omitted.has("examples"));
  const rendered = (ids: readonly string[], stability: Stability): SectionText[] =>
    ids.flatMap((id) => {
      const found = sources[id];
      if (!found) return [];
      const { source, template, values = {}, varies } = found;
      return { id, title: "", source, stability: varies ? "changing" : stability, text: render(template, values) };
    });

  const [identity, ...afterBody] = STABLE_SECTIONS;
  const card = persona?.card ?? { before: [], after: [], changing: [], notes: [] };
  const stable = [
    ...rendered([identity], "stable"),
    ...card.before,
    ...(persona ? ownSections(persona) : []),
    ...card.after,
    ...rendered(["samples"], "stable"),
    ...rendered([...afterBody, ...ABILITY_SECTIONS], "stable"),
  ];
  const changing = [...rendered(CHANGING_SECTIONS, "changing"), ...card.changing].filter(isSent);
  const boundary = changing.length > 0 ? rendered(["boundary"], "stable") : [];
  const fromCaller: SectionText = { id: "caller", title: "", source: "request", stability: "changing", text: caller };
  return {
    system: separate([...stable, ...boundary, ...changing, fromCaller].filter(isSent)),
    turns: persona ? ownTurns(persona).filter(isSent) : [],
    notes: [
      ...rendered(["team-outputs", ...TURN_SECTIONS], "turn"),
      ...card.notes,
      ...rendered(["standing-reminder", "reminder"], "turn"),
    ]
      .filter(isSent)
      .map((note) => ({ ...note, text: `\n\n${note.text}` })),
  };
}
