import type { ChatMessage, ToolDefinition } from "./messages";
import type { Pipeline } from "./pipeline";
import { alternate, splitRounds } from "./rounds";
import type { Section, SectionText } from "./sections";
import { MESSAGE_OVERHEAD, type TokenCounter } from "./tokens";
import { type Limit, type Limits, sum, trim } from "./trim";

export interface PromptInput extends Pipeline {
  /** The conversation. Its last round is the question, with any tool calls made for it so far. */
  history: readonly ChatMessage[];
  /** They travel beside the messages, and take room in the context all the same. */
  tools?: readonly ToolDefinition[];
  limits: Limits;
}

export interface PromptSize {
  /** All that is never dropped: the system message, the greeting, the examples and the tools. */
  system: number;
  history: number;
  question: number;
  exact: boolean;
}

export interface Prompt {
  messages: ChatMessage[];
  sections: Section[];
  /** Rounds sent, the current one included, and older rounds that were not. */
  kept: number;
  dropped: number;
  /** Why they were not. */
  limit?: Limit;
  tokens: PromptSize;
}

const join = (sections: readonly SectionText[]): string => sections.map(({ text }) => text).join("");

/** Finds each section's place, as they follow one another in a message from `offset` on. */
function place(sections: readonly SectionText[], message: number, offset = 0): Omit<Section, "tokens">[] {
  let end = offset;
  return sections.map(({ id, title, source, stability, text }) => {
    end += text.length;
    return { id, title, source, stability, message, start: end - text.length, end };
  });
}

export async function assemble(input: PromptInput, counter: TokenCounter): Promise<Prompt> {
  const { system, turns, notes, tools = [], limits } = input;
  const opening: ChatMessage[] = system.length > 0 ? [{ role: "system", content: join(system) }] : [];
  const pinned = [...opening, ...turns.map(({ role, text }) => ({ role, content: text }))];
  const pinnedTexts = [...pinned.map(({ content }) => content), ...tools.map((tool) => JSON.stringify(tool))];
  const counts = await counter.count([...pinnedTexts, ...[...system, ...turns, ...notes].map(({ text }) => text)]);
  const pinnedTokens = sum(counts.splice(0, pinnedTexts.length)) + pinned.length * MESSAGE_OVERHEAD;

  // The pinned turns end with a reply, so a history that opens with one would put two in a row.
  const firstQuestion = turns.length > 0 ? input.history.findIndex(({ role }) => role === "user") : 0;
  const history = alternate(input.history.slice(Math.max(0, firstQuestion)));
  const question = history.findLast(({ role }) => role === "user");
  const noted = question && { ...question, content: question.content + join(notes) };
  const rounds = splitRounds(history.map((message) => (message === question && noted ? noted : message)));
  const { kept, tokens, dropped, limit } = await trim(rounds, pinnedTokens, limits, counter);

  const messages = [...pinned, ...kept.flat()];
  const placed = [
    ...place(system, 0),
    ...turns.flatMap((turn, index) => place([turn], opening.length + index)),
    ...(question && noted ? place(notes, messages.indexOf(noted), question.content.length) : []),
  ];
  return {
    messages,
    sections: placed.map((section, index) => ({ ...section, tokens: counts[index] ?? 0 })),
    kept: kept.length,
    dropped,
    limit,
    tokens: {
      system: pinnedTokens,
      history: sum(tokens.slice(0, -1)),
      question: tokens.at(-1) ?? 0,
      exact: counter.exact,
    },
  };
}
