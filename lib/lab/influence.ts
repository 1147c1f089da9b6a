import { z } from "zod";
import { OWNER } from "@/lib/actor";
import { MAX_MESSAGES, messageSchema } from "@/lib/agent/input";
import { personaEnd } from "@/lib/agent/requester";
import { AppError } from "@/lib/errors";
import type { EmbeddedEndpoint, EmbeddedModels, ScoredPiece, ScoreOptions } from "@/lib/model/embedded/types";
import type { StatusEvent } from "@/lib/model/status";
import type { ChatMessage } from "@/lib/prompt/messages";
import {
  groupOf,
  isRaised,
  linesOf,
  type PromptLine,
  type ScoredWord,
  upToLine,
  withoutSections,
} from "./influence-lines";
import { type ScoreUpTo, type Trace, traceWords } from "./influence-search";

/** Of a longer reply the start is scored, which is where a persona shows most. */
const MAX_SCORED_CHARACTERS = 2000;
const MAX_SECTIONS = 60;

const place = z.int().min(0);

/** A request as it was sent, and its reply. */
export const influenceSchema = z.object({
  messages: z.array(messageSchema).min(1).max(MAX_MESSAGES),
  sections: z
    .array(z.object({ id: z.string(), message: place, start: place, end: place, stability: z.string().optional() }))
    .max(5000),
  reply: z.string().regex(/\S/, "there is no text to score"),
  /** An embedded model's id; by default the current one. */
  model: z.string().optional(),
  /** Whether a model that is not on disk is fetched. Programs that ask for sections rely on that, as on a chat's. */
  download: z.boolean().optional(),
  /** Traces the raised words to lines, in place of scoring each section. */
  lines: z.boolean().optional(),
});

export type InfluenceRequest = z.infer<typeof influenceSchema>;

export type InfluenceEvent =
  | StatusEvent
  | {
      type: "words";
      model: string;
      templateSystem: string | null;
      words: ScoredWord[];
      sections: string[];
      isPartial: boolean;
      lines?: PromptLine[];
    }
  /** For each word, how much lower its log-probability is without this section. */
  | { type: "section"; id: string; gains: number[] }
  /** Each raised word comes once, as soon as it is known. Both numbers count in the lists of `words`. */
  | { type: "traced"; traces: Trace[] }
  | { type: "done" };

interface Word extends ScoredPiece {
  /** The places of its pieces. */
  pieces: number[];
}

/** Joins pieces up to each word's end, and sums their log-probabilities. */
export function toWords(pieces: readonly ScoredPiece[]): Word[] {
  const segments = new Intl.Segmenter("zh", { granularity: "word" }).segment(pieces.map(({ text }) => text).join(""));
  const starts = new Set(Array.from(segments, ({ index }) => index));
  const words: Word[] = [];
  let offset = 0;
  for (const [at, { text, logProbability }] of pieces.entries()) {
    const last = words.at(-1);
    if (last && (!starts.has(offset) || !last.text.trim())) {
      last.text += text;
      last.logProbability += logProbability;
      last.pieces.push(at);
    } else words.push({ text, logProbability, pieces: [at] });
    offset += text.length;
  }
  return words;
}

async function* startScorer(
  embedded: EmbeddedModels,
  request: InfluenceRequest,
  signal: AbortSignal,
): AsyncGenerator<StatusEvent, EmbeddedEndpoint> {
  if (request.download ?? !request.lines) return yield* embedded.start(request.model, signal, { patient: true });
  const { model } = await embedded.next(request.model);
  // By its id, since the default would fall back on another model, and fetch that.
  if (model.ready) return yield* embedded.start(model.id, signal, { patient: true });
  throw new AppError("model_not_downloaded", 409, [
    `${model.name} is not on this machine, so it cannot score the reply. Download it in Settings first.`,
    `本机还没有 ${model.name}，无法给回复打分。请先在设置中下载。`,
  ]);
}

/** Scores the same reply under each prompt. The words come first, and then their lines or one section after another. */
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
  const endpoint = yield* startScorer(embedded, request, signal);
  yield { type: "status", phase: "reading" };
  const text = request.reply.slice(0, MAX_SCORED_CHARACTERS).toWellFormed();
  const score = async (messages: ChatMessage[], options?: ScoreOptions): Promise<Word[]> =>
    toWords(await endpoint.score(messages, text, signal, options));

  // The persona is kept as a chat would keep it, so that each later pass can load its start.
  const requester = { actorId: OWNER.id, personaEnd: personaEnd(request) };
  const [full, bare] = await Promise.all([
    score(request.messages, { requester }),
    score(withoutSections(request, () => true)),
  ]);
  const words = full.map((word, at) => ({
    text: word.text,
    with: word.logProbability,
    without: bare[at]?.logProbability ?? 0,
  }));
  const sections = ids.filter((id) => id !== "boundary").slice(0, MAX_SECTIONS);
  const raised = words.filter(isRaised).map((word) => word.text);
  const lines = request.lines ? linesOf(request, raised) : undefined;
  yield {
    type: "words",
    model: endpoint.model.name,
    templateSystem: endpoint.defaultSystem,
    words,
    sections,
    isPartial: text.length < request.reply.length,
    lines,
  };

  if (lines) {
    const scoreUpTo: ScoreUpTo = async (count, wanted) => {
      const only = wanted.flatMap((at) => full[at]?.pieces ?? []);
      const scored = await score(upToLine(request, lines[count - 1] as PromptLine), { only });
      return wanted.map((at) => scored[at]?.logProbability ?? 0);
    };
    const homes = lines.map(({ section }) => section);
    for await (const traces of traceWords(words, homes, scoreUpTo)) yield { type: "traced", traces };
  } else {
    // From the last, since each prompt then starts like the one before it, and the model has read that much.
    for (const id of sections.toReversed()) {
      const lacking = await score(withoutSections(request, (other) => other === id));
      yield { type: "section", id, gains: words.map((word, at) => word.with - (lacking[at]?.logProbability ?? 0)) };
    }
  }
  yield { type: "done" };
}
