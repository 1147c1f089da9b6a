import { fieldsOf, listOf, paragraphs, textOf } from "./values";

/** Content as OpenAI's API has it: a string, or parts of which some are pictures. */
export function readContent(content: unknown): { text: string; pictures: number } {
  const parts = listOf(content).map(fieldsOf);
  return {
    text: textOf(content) || paragraphs(parts.map(({ text }) => textOf(text))),
    pictures: parts.filter(({ type }) => type === "image_url").length,
  };
}

/** Takes off the think tag that opens a reply. One that never closes stays, since it is all the reply there is. */
export function splitThinking(reply: string): { text: string; reasoning?: string } {
  const [whole, , reasoning] = /^\s*<(think|thinking)>([\s\S]*?)<\/\1>\s*/.exec(reply) ?? [];
  return whole ? { text: reply.slice(whole.length), reasoning: reasoning?.trim() } : { text: reply };
}

export function unquote(text: string): string {
  return text.replace(/^> ?/gm, "").trim();
}
