import { keepPreviousData, useQueries } from "@tanstack/react-query";
import type { RequestEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";
import { sampleOf } from "@/lib/chat/excerpts";
import { EMBEDDED, EMBEDDED_CONTEXT } from "@/lib/model/types";
import { estimateTokens, MESSAGE_OVERHEAD } from "@/lib/prompt/tokens";
import { api } from "../api";
import { readDraft } from "../drafts";
import { promptTokens } from "../inspector/size";

/** A persona on a model that will get the question: one in a chat, and one for each column of a comparison. */
export type Reader = Pick<TurnRequest, "persona" | "model" | "source">;

const REFRESH_MS = 4000;
const REPLY_TOKENS = 1024;

export interface Room {
  /** For the question with its attachments, in the smallest context that is known. Earlier rounds would give way. */
  tokens?: number;
  model?: string;
  /** A model that is known not to take pictures. */
  blind?: string;
  /** The first answers are still on their way. */
  isUnknown: boolean;
  /** For each sample, how many of the model's own tokens one of our estimate is. */
  scales: number[];
}

const preview = (body: TurnRequest, signal: AbortSignal): Promise<RequestEvent> =>
  api("/api/preview", { body, signal });

function roomIn(request: RequestEvent | undefined): number {
  // The embedded model tells its size only once it runs.
  const context = request?.model.contextTokens ?? (request?.model.provider === EMBEDDED ? EMBEDDED_CONTEXT : null);
  if (!request || context === null) return Number.POSITIVE_INFINITY;
  return context - promptTokens(request) - Math.min(REPLY_TOKENS, context / 4);
}

/** `texts` are those of the files, by id. A small model can take three times our estimate for Chinese, so it is asked. */
export function useRoom(readers: readonly Reader[], texts: readonly [id: string, text: string][]): Room {
  const bare = useQueries({
    queries: readers.map((reader) => {
      const source = "source" in reader ? reader.source : readDraft(reader.persona ?? null)?.source;
      const body: TurnRequest = { ...reader, source, messages: [{ role: "user", content: "" }] };
      return {
        queryKey: ["room", body],
        queryFn: ({ signal }: { signal: AbortSignal }) => preview(body, signal),
        placeholderData: keepPreviousData,
        refetchInterval: REFRESH_MS,
      };
    }),
  });
  const rooms = bare.map(({ data }) => roomIn(data));
  const tokens = Math.min(...rooms);
  const tightest = rooms.indexOf(tokens);
  const { model, tokens: size } = bare[tightest]?.data ?? {};
  const scales = useQueries({
    queries: texts.map(([id, text]) => ({
      queryKey: ["token-scale", id, model?.model],
      async queryFn({ signal }: { signal: AbortSignal }) {
        const content = sampleOf(text, 4, 300);
        const body: TurnRequest = {
          exact: true,
          persona: null,
          model: readers[tightest]?.model,
          messages: [{ role: "user", content }],
        };
        const { question } = (await preview(body, signal)).tokens;
        return Math.max(1, question - MESSAGE_OVERHEAD) / Math.max(1, estimateTokens(content));
      },
      enabled: size?.exact === true,
      staleTime: Number.POSITIVE_INFINITY,
    })),
  });
  return {
    tokens: Number.isFinite(tokens) ? Math.floor(tokens) : undefined,
    model: model?.model,
    blind: bare.find(({ data }) => data?.isBlind)?.data?.model.model,
    isUnknown: bare.some(({ isPending }) => isPending),
    scales: scales.map(({ data }) => data ?? 1),
  };
}
