import { estimatorFor, type TokenCounter } from "@/lib/prompt/tokens";
import { CorrectionMemory, EARLIER_PICTURES } from "./corrections";
import type { Endpoint } from "./endpoint";
import { type Addressee, profileOf } from "./profiles";
import { originOf } from "./protocols/carried";
import { correctionFor, picturesCorrection } from "./refusals";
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
  /** Where its server says whether it takes pictures. */
  sees?: boolean;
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
      const ofField = refusal.isOfPictures ? undefined : correctionFor(word(), refusal, tried);
      const correction = ofField ?? picturesCorrection(messages, refusal, tried);
      if (!correction) return undefined;
      tried.push(correction);
      const { body, adjustments } = word();
      return { body, adjustments };
    },
    accepted() {
      // The fault may have been one picture's, so the next call tries its own.
      const lasting = tried.filter(({ name }) => name !== EARLIER_PICTURES);
      if (lasting.length > 0) memory.add(originOf(to.baseUrl, to.model), lasting);
    },
  };
}

export function createConnector({ patience }: { patience?: Partial<Patience> }): Connector {
  const limits = { ...PATIENCE, ...patience };
  const memory = new CorrectionMemory();

  function preview(facts: ModelFacts): Preview {
    const { summary, server, sampling, counter, defaultSystem } = facts;
    const to = addresseeOf(facts);
    const { thinks, sees } = profileOf(to);
    return {
      summary,
      counter: counter ?? estimatorFor({ provider: server, model: summary.model }),
      defaults: sampling,
      maxTokens: sampling.max_tokens ?? null,
      defaultSystem: defaultSystem ?? null,
      thinks: thinks === "never" ? undefined : thinks,
      isBlind: (facts.sees ?? sees) === false || undefined,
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
