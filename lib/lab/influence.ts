import { z } from "zod";
import { MAX_MESSAGES, messageSchema } from "@/lib/agent/input";
import { AppError } from "@/lib/errors";
import type { EmbeddedModels, ScoredPiece } from "@/lib/model/embedded/types";
import type { StatusEvent } from "@/lib/model/status";
import type { ChatMessage } from "@/lib/prompt/messages";

/** Of a longer reply the start is scored, which is where a persona shows most. */
const MAX_SCORED_CHARACTERS = 2000;
const MAX_SECTIONS = 60;

const place = z.int().min(0);

/** A request as it was sent, and its reply. */
export const influenceSchema = z.object({
  messages: z.array(messageSchema).min(1).max(MAX_MESSAGES),
  sections: z.array(z.object({ id: z.string(), message: place, start: place, end: place })).max(5000),
  reply: z.string().regex(/\S/, "there is no text to score"),
  /** An embedded model's id; by default the current one. */
  model: z.string().optional(),
});

export type InfluenceRequest = z.infer<typeof influenceSchema>;

/** Natural logarithms of the word's probability, with the persona and without. */
export interface ScoredWord {
  text: string;
  with: number;
  without: number;
}

export type InfluenceEvent =
  | StatusEvent
  | {
      type: "words";
      model: string;
      templateSystem: string | null;
      words: ScoredWord[];
      sections: string[];
      isPartial: boolean;
    }
  /** For each word, how much lower its log-probability is without this section. */
  | { type: "section"; id: string; gains: number[] }
  | { type: "done" };

/** The example exchanges count as one section. */
const groupOf = (id: string): string => (id.startsWith("examples:") ? "examples" : id);

function without({ messages, sections }: InfluenceRequest, isCut: (id: string) => boolean): ChatMessage[] {
  const cuts = sections.filter(({ id }) => isCut(groupOf(id))).sort((a, b) => b.start - a.start);
  return messages.flatMap((message, index) => {
    const own = cuts.filter((cut) => cut.message === index);
    const content = own.reduce((text, { start, end }) => text.slice(0, start) + text.slice(end), message.content);
    return own.length > 0 && !content.trim() ? [] : { ...message, content };
  });
}

/** Joins pieces up to each word's end, and sums their log-probabilities. */
export function toWords(pieces: readonly ScoredPiece[]): ScoredPiece[] {
  const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(pieces.map(({ text }) => text).join(""));
  const starts = new Set(Array.from(segments, ({ index }) => index));
  const words: ScoredPiece[] = [];
  let offset = 0;
  for (const { text, logProbability } of pieces) {
    const last = words.at(-1);
    if (last && (!starts.has(offset) || !last.text.trim())) {
      last.text += text;
      last.logProbability += logProbability;
    } else words.push({ text, logProbability });
    offset += text.length;
  }
  return words;
}

/** Scores the same reply under each prompt. The words come first, and then one section after another. */
export async function* measureInfluence(
  embedded: EmbeddedModels,
  request: InfluenceRequest,
  signal: AbortSignal,
): AsyncGenerator<InfluenceEvent, void> {
  const ids = [...new Set(request.sections.map(({ id }) => groupOf(id)))];
  if (ids.length === 0) {
    throw new AppError("no_persona", 400, [
      "This reply was written without a persona, so there is nothing to compare. Choose a reply that had one.",
      "这条回复没有使用人设，所以无从比较。请选一条用了人设的回复。",
    ]);
  }
  const endpoint = yield* embedded.start(request.model, signal, { patient: true });
  yield { type: "status", phase: "reading" };
  const text = request.reply.slice(0, MAX_SCORED_CHARACTERS).toWellFormed();
  const score = async (messages: ChatMessage[]): Promise<ScoredPiece[]> =>
    toWords(await endpoint.score(messages, text, signal));

  const [full, bare] = await Promise.all([score(request.messages), score(without(request, () => true))]);
  const words = full.map((word, at) => ({
    text: word.text,
    with: word.logProbability,
    without: bare[at]?.logProbability ?? 0,
  }));
  const sections = ids.filter((id) => id !== "boundary").slice(0, MAX_SECTIONS);
  const isPartial = text.length < request.reply.length;
  yield {
    type: "words",
    model: endpoint.model.name,
    templateSystem: endpoint.defaultSystem,
    words,
    sections,
    isPartial,
  };

  // From the last, since each prompt then starts like the one before it, and the model has read that much.
  for (const id of sections.toReversed()) {
    const lacking = await score(without(request, (other) => other === id));
    yield { type: "section", id, gains: words.map((word, at) => word.with - (lacking[at]?.logProbability ?? 0)) };
  }
  yield { type: "done" };
}
