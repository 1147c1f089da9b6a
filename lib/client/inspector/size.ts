import type { RequestEvent } from "@/lib/agent/events";

export const PROMPT_PARTS = ["system", "history", "question"] as const;

export function promptTokens({ tokens }: Pick<RequestEvent, "tokens">): number {
  return tokens.system + tokens.history + tokens.question;
}

export function formatShare(part: number, whole: number): string {
  const percent = whole > 0 ? (100 * part) / whole : 0;
  return percent > 0 && percent < 1 ? "<1%" : `${Math.round(percent)}%`;
}

const notesOf = ({ sections }: RequestEvent) =>
  sections.filter(({ id, stability }) => stability === "turn" && !id.startsWith("file:"));

/** False for the preview of a question that has not been typed. */
export function hasQuestion(request: RequestEvent): boolean {
  const last = request.messages.at(-1);
  return Boolean(last?.images || last?.content.slice(0, notesOf(request)[0]?.start).trim());
}

/** The server counts the frame around an empty message. Until one is typed, only what will go with it counts. */
export function withoutBlankQuestion(request: RequestEvent): RequestEvent {
  if (hasQuestion(request)) return request;
  const question = notesOf(request).reduce((total, { tokens }) => total + tokens, 0);
  const { kept, messages, sections, tokens } = request;
  // An imported greeting comes before any question, and so is counted with the first.
  const before = messages.length - 2;
  const hasOpening =
    kept === 1 && messages[before]?.role === "assistant" && !sections.some(({ message }) => message === before);
  return {
    ...request,
    tokens: { ...tokens, question, history: hasOpening ? tokens.question - question : tokens.history },
  };
}
