import { oneOf, toAppError } from "@/lib/errors";
import type { Connection, ModelCall, ModelChoice, ModelEvent, Models, Wording } from "@/lib/model/types";
import { estimator } from "@/lib/prompt/tokens";
import { countMessages, sum } from "@/lib/prompt/trim";
import { promptBound } from "./prompt-bound";

/** On what terms someone other than the owner may call a model. */
export interface Terms {
  /** The one model that they get, whatever they ask for. By default the owner's default. */
  model?: ModelChoice;
  replyTokens: number;
  keepsFormat: boolean;
  /** Refuses by throwing. `call` counts a turn's calls from 0, and the first comes before the model is started. */
  admit(call: number): Promise<void>;
  /** Waits for its place in the queue. */
  serve(signal: AbortSignal, work: () => AsyncGenerator<ModelEvent, void>): AsyncGenerator<ModelEvent, void>;
  /** Takes the most that a call can cost, and gives the function that charges what it did cost. */
  reserve(tokens: number, ofHistory: number, signal: AbortSignal): Promise<(used: number) => Promise<void>>;
  /** A provider's own words can hold its address, or facts of the owner's account. */
  reword(error: unknown): unknown;
}

/** The provider had taken the request, and charges for it. */
const hadBegun = oneOf("stream_cut", "provider_bad_stream", "provider_timeout");

function withoutWords<Worded extends Wording>(worded: Worded): Worded {
  return { ...worded, adjustments: worded.adjustments.map(({ said: _, ...adjustment }) => adjustment) };
}

/** The only way from a student or a visitor to a model: behind the rate limit, the queue and the budget. */
export function onTerms(models: Models, terms: Terms): Models {
  const { replyTokens } = terms;

  function restrict<Model extends Omit<Connection, "stream">>(model: Model): Model {
    return {
      ...model,
      summary: { ...model.summary, baseUrl: null, source: "default" },
      maxTokens: replyTokens,
      prepare: (messages, options) =>
        withoutWords(
          model.prepare(messages, {
            ...options,
            quick: true,
            ceiling: replyTokens,
            response_format: terms.keepsFormat ? options.response_format : undefined,
            max_tokens: Math.min(options.max_tokens ?? replyTokens, replyTokens),
          }),
        ),
    };
  }

  async function* paidCall(
    connection: Connection,
    call: ModelCall,
    signal: AbortSignal,
  ): AsyncGenerator<ModelEvent, void> {
    const { likely, most } = await promptBound(connection.counter, call.body);
    const history = call.messages.slice(0, -1).filter(({ role }) => role !== "system");
    const isRaised = call.adjustments.some(({ kind }) => kind === "raised");
    const longest = isRaised ? replyTokens : (call.options.max_tokens ?? replyTokens);
    // A schema is sent beside the messages, and a provider counts it too.
    const format = call.options.response_format ? Buffer.byteLength(JSON.stringify(call.options.response_format)) : 0;
    const settle = await terms.reserve(most + format + longest, sum(await countMessages(history, estimator)), signal);
    let written = "";
    let used: number | undefined;
    try {
      for await (const event of connection.stream(call, signal)) {
        if ("text" in event) written += event.text;
        if (event.type === "finish" && event.usage) used = event.usage.prompt + event.usage.completion;
        yield event.type === "reworded" ? withoutWords(event) : event;
      }
    } catch (error) {
      if (signal.aborted) throw error;
      if (!written && !hadBegun(toAppError(error))) used = 0;
      throw terms.reword(error);
    } finally {
      // A reply that was stopped reports no usage, and has cost something all the same.
      await settle(
        used ??
          likely +
            format +
            Math.min(replyTokens, sum(await connection.counter.count([written]).catch(() => [replyTokens]))),
      );
    }
  }

  const peek = async () =>
    restrict(await models.peek(terms.model).catch((error: unknown) => Promise.reject(terms.reword(error))));
  return {
    peek,
    describe: async () => (await peek()).summary,
    async *connect(_choice, signal) {
      // Here a refusal can still be an HTTP status.
      await terms.admit(0);
      let connection: Connection;
      try {
        connection = yield* models.connect(terms.model, signal);
      } catch (error) {
        throw signal.aborted ? error : terms.reword(error);
      }
      let calls = 0;
      return {
        ...restrict(connection),
        async *stream(call, stop) {
          if (calls++ > 0) await terms.admit(calls - 1);
          yield* terms.serve(stop, () => paidCall(connection, call, stop));
        },
      };
    },
  };
}
