import { phrasesOf } from "@/components/influence/phrases";
import { type Influence, readInfluence } from "@/components/influence/use-influence";
import type { Reply } from "@/lib/chat/reply";
import { api } from "@/lib/client/api";
import { getQueryClient } from "@/lib/client/queries/client";
import type { ScoredWord } from "@/lib/lab/influence-lines";
import type { EmbeddedState } from "@/lib/model/embedded/types";

export interface Tracing extends Influence {
  isDone?: true;
}

/** The model that the teacher has agreed to download, for where none is on disk. */
let agreed: string | undefined;

export function agreeToDownload(id: string): void {
  agreed = id;
}

type Traced = Reply & { tracing?: Tracing };

async function trace({ requests, content }: Reply, signal: AbortSignal, show: (so: Tracing) => void): Promise<Tracing> {
  const { messages = [], model } = requests?.at(-1) ?? {};
  const [system] = messages;
  if (system?.role !== "system" || !content.trim()) return { traces: [], isDone: true };
  show({ traces: [] });
  const { current, models } = await api<EmbeddedState>("/api/embedded");
  const ready = [current, ...models].filter((each) => each.ready);
  const scorer = ready.find(({ name }) => model?.provider === "embedded" && name === model.model) ?? ready[0];
  const sections = [{ id: "system", message: 0, start: 0, end: system.content.length }];
  const body = { messages, sections, reply: content, lines: true };
  const download = !scorer && agreed !== undefined;
  const id = scorer?.id ?? agreed;
  agreed = undefined;
  const influence = await readInfluence({ ...body, model: id, download }, signal, show);
  if (download) void getQueryClient().invalidateQueries({ queryKey: ["embedded"] });
  return { ...influence, isDone: true };
}

/** Traces each reply's words to the lines of its system message, one reply after the other. */
export async function traceCells(
  replies: readonly Reply[],
  signal: AbortSignal,
  show: (cells: Traced[]) => void,
): Promise<Traced[]> {
  let cells: Traced[] = [...replies];
  for (const [at, reply] of replies.entries()) {
    const update = (tracing: Tracing): void => {
      cells = cells.with(at, { ...reply, tracing });
      show(cells);
    };
    try {
      update(await trace(reply, signal, update));
    } catch (error) {
      if (signal.aborted) break;
      throw error;
    }
  }
  return cells;
}

/** At least 20 times as likely, which sets a name or a fact apart from a turn of phrase. */
export const isStrong = (word: ScoredWord | undefined): boolean =>
  word !== undefined && word.with - word.without >= Math.log(20);

/** Each line with the phrases that were traced to it, strongest first. */
export function raisedByLine({ scored, traces }: Tracing): { line: string; strong: string[]; faint: string[] }[] {
  const { words = [], lines = [] } = scored ?? {};
  const ranked = traces.toSorted((a, b) => b.gain - a.gain);
  return lines.map(({ text }, at) => {
    const own = ranked.filter(({ line }) => line === at).map(({ word }) => word);
    const phrases = (strongly: boolean): string[] =>
      phrasesOf(
        words,
        own.filter((word) => isStrong(words[word]) === strongly),
      );
    return { line: text, strong: phrases(true), faint: phrases(false) };
  });
}
