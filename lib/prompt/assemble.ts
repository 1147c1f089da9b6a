import type { ChatMessage } from "./messages";
import { alternate, splitRounds } from "./rounds";
import type { Section, SectionText } from "./sections";
import { MESSAGE_OVERHEAD, type TokenCounter } from "./tokens";
import { type Limits, sum, trim } from "./trim";

export interface PromptInput {
  /** Joined as they are, they are the system message. With none, there is no system message. */
  sections: readonly SectionText[];
  /** The conversation, ending with the question. */
  history: readonly ChatMessage[];
  limits: Limits;
}

export interface PromptSize {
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
  tokens: PromptSize;
}

export async function assemble({ sections, history, limits }: PromptInput, counter: TokenCounter): Promise<Prompt> {
  const system = sections.map((section) => section.text).join("");
  const [systemTokens = 0, ...counts] = await counter.count([system, ...sections.map((section) => section.text)]);
  const pinned: ChatMessage[] = system ? [{ role: "system", content: system }] : [];
  const pinnedTokens = systemTokens + pinned.length * MESSAGE_OVERHEAD;
  const { kept, tokens, dropped } = await trim(splitRounds(alternate(history)), pinnedTokens, limits, counter);

  let end = 0;
  return {
    messages: [...pinned, ...kept.flat()],
    sections: sections.map(({ text, ...section }, index) => {
      end += text.length;
      return { ...section, tokens: counts[index] ?? 0, message: 0, start: end - text.length, end };
    }),
    kept: kept.length,
    dropped,
    tokens: {
      system: systemTokens,
      history: sum(tokens.slice(0, -1)),
      question: tokens.at(-1) ?? 0,
      exact: counter.exact,
    },
  };
}
