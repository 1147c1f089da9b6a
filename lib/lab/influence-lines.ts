import type { ChatMessage } from "@/lib/prompt/messages";

// The lines of a request as it was sent, and that request with some of them left out. Pure, and run by the pages too.

/** The text from `start` to `end` of one message. */
export interface Span {
  message: number;
  start: number;
  end: number;
}

export interface SentPrompt {
  messages: ChatMessage[];
  sections: (Span & { id: string })[];
}

/** The greeting is one line, and so are all the examples, which have the span of their last message. */
export interface PromptLine extends Span {
  section: string;
  text: string;
}

/** Natural logarithms of the word's probability, with the persona and without. */
export interface ScoredWord {
  text: string;
  with: number;
  without: number;
}

export const hasMeaning = (text: string): boolean => /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text);

/** Worth shading and tracing: a word, and at least 1.5 times as likely, which is beyond the model's rounding. */
export const isRaised = (word: ScoredWord): boolean =>
  word.with - word.without >= Math.log(1.5) && hasMeaning(word.text);

/** The example exchanges count as one section. */
export const groupOf = (id: string): string => (id.startsWith("examples:") ? "examples" : id);

function cut(messages: readonly ChatMessage[], spans: readonly Span[]): ChatMessage[] {
  const fromLast = spans.toSorted((a, b) => b.start - a.start);
  return messages.flatMap((message, index) => {
    const own = fromLast.filter((span) => span.message === index);
    const content = own.reduce((text, { start, end }) => text.slice(0, start) + text.slice(end), message.content);
    return own.length > 0 && !content.trim() ? [] : { ...message, content };
  });
}

export function withoutSections({ messages, sections }: SentPrompt, isCut: (id: string) => boolean): ChatMessage[] {
  const cuts = sections.filter(({ id }) => isCut(groupOf(id)));
  return cut(messages, cuts);
}

export function withoutLine(prompt: SentPrompt, line: PromptLine): ChatMessage[] {
  if (line.section === "examples") return withoutSections(prompt, (id) => id === "examples");
  const endsLine = prompt.messages[line.message]?.content[line.end] === "\n";
  return cut(prompt.messages, [{ ...line, end: line.end + Number(endsLine) }]);
}

/** Keeps the conversation, and of the persona only what stands up to the end of this line. */
export function upToLine({ messages, sections }: SentPrompt, line: PromptLine): ChatMessage[] {
  const later = sections.flatMap((span): Span | Span[] => {
    if (span.message !== line.message) return span.message > line.message ? span : [];
    return span.end > line.end ? { ...span, start: Math.max(span.start, line.end) } : [];
  });
  return cut(messages, later);
}

/** In the order in which the model reads them. A heading is no line of its own, unless it holds one of `words`. */
export function linesOf({ messages, sections }: SentPrompt, words: readonly string[]): PromptLine[] {
  const wanted = new Set(words.map((word) => word.trim().toLowerCase()));
  const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
  const isLine = (text: string): boolean =>
    /^ {0,3}#{1,6}\s/.test(text)
      ? [...segmenter.segment(text.toLowerCase())].some(({ segment }) => wanted.has(segment))
      : hasMeaning(text);

  const lines: PromptLine[] = [];
  for (const { id, message, start, end } of sections.toSorted((a, b) => a.message - b.message || a.start - b.start)) {
    const [section, last] = [groupOf(id), lines.at(-1)];
    const text = messages[message]?.content.slice(start, end) ?? "";
    if (section === "boundary" || (last?.message === message && start < last.end)) continue;
    if (section === "examples" && last?.section === section)
      Object.assign(last, { message, start, end, text: `${last.text}\n${text}` });
    else if (section === "examples" || section === "greeting") lines.push({ section, message, start, end, text });
    else {
      for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
        const from = start + index;
        if (isLine(line)) lines.push({ section, message, start: from, end: from + line.length, text: line });
      }
    }
  }
  return lines;
}
