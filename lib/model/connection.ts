import { estimatorFor, type TokenCounter } from "@/lib/prompt/tokens";
import { CorrectionMemory } from "./corrections";
import type { Endpoint } from "./endpoint";
import { type Addressee, profileOf } from "./profiles";
import { originOf } from "./protocols/carried";
import { correctionFor } from "./refusals";
import { compose } from "./request-body";
import { PATIENCE, type Patience, type Rewording, streamReply } from "./stream";
import { type Connection, type Correction, EMBEDDED, type ModelCall, type ModelSummary, type Sampling } from "./types";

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

const addresseeOf = ({ server, summary: { model, baseUrl } }: ModelFacts): Addressee => ({ server, model, baseUrl });

/** A correction is remembered only once the server has taken the corrected request. */
function rewording(to: Addressee, { messages, options, corrections }: ModelCall, memory: CorrectionMemory): Rewording {
  const tried: Correction[] = [];
  const word = () => compose(to, messages, options, [...corrections, ...tried]);
  return {
    after(refusal) {
      const correction = correctionFor(word(), refusal, tried);
      if (!correction) return undefined;
      tried.push(correction);
      const { body, adjustments } = word();
      return { body, adjustments };
    },
    accepted() {
      if (tried.length > 0) memory.add(originOf(to.baseUrl, to.model), tried);
    },
  };
}

export function createConnector({ patience }: { patience?: Partial<Patience> }): Connector {
  const limits = { ...PATIENCE, ...patience };
  const memory = new CorrectionMemory();

  function preview(facts: ModelFacts): Preview {
    const { summary, server, sampling, counter, defaultSystem } = facts;
    const to = addresseeOf(facts);
    const { thinks } = profileOf(to);
    return {
      summary,
      counter: counter ?? estimatorFor({ provider: server, model: summary.model }),
      defaults: sampling,
      maxTokens: sampling.max_tokens ?? null,
      defaultSystem: defaultSystem ?? null,
      thinks: thinks === "never" ? undefined : thinks,
      prepare(messages, asked) {
        const given = Object.entries(asked).filter(([, value]) => value !== undefined);
        const options = { ...sampling, ...Object.fromEntries(given) };
        const corrections = memory.of(originOf(to.baseUrl, to.model));
        const { body, adjustments } = compose(to, messages, options, corrections);
        return { messages, options, body, adjustments, corrections };
      },
    };
  }

  return {
    preview,
    open: (facts, endpoint) => ({
      ...preview(facts),
      stream(call, signal) {
        // Our own process refuses only what is really wrong.
        const second = facts.server === EMBEDDED ? undefined : rewording(addresseeOf(facts), call, memory);
        return streamReply(endpoint, call.body, signal, limits, second);
      },
    }),
  };
}
