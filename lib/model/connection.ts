import { estimatorFor, type TokenCounter } from "@/lib/prompt/tokens";
import type { Endpoint } from "./endpoint";
import { buildBody } from "./request-body";
import { PATIENCE, type Patience, streamReply } from "./stream";
import type { Connection, ModelSummary, Sampling } from "./types";

export type Preview = Omit<Connection, "stream">;

/** What is known of a model before it is called. */
export interface ModelFacts {
  summary: ModelSummary;
  /** The kind of server: a preset's id, or "embedded". */
  server: string;
  /** For requests that set none of their own. */
  sampling: Sampling;
  counter?: TokenCounter;
  defaultSystem?: string | null;
}

export interface Connector {
  preview(facts: ModelFacts): Preview;
  open(facts: ModelFacts, endpoint: Endpoint): Connection;
}

export function createConnector({ patience }: { patience?: Partial<Patience> }): Connector {
  const limits = { ...PATIENCE, ...patience };
  const preview = ({ summary, sampling, counter, defaultSystem }: ModelFacts): Preview => ({
    summary,
    counter: counter ?? estimatorFor(summary),
    maxTokens: sampling.max_tokens ?? null,
    defaultSystem: defaultSystem ?? null,
    buildBody: (messages, options) => buildBody(summary, sampling, messages, options),
  });
  return {
    preview,
    open: (facts, endpoint) => ({
      ...preview(facts),
      stream: (body, signal) => streamReply(endpoint, body, signal, limits),
    }),
  };
}
