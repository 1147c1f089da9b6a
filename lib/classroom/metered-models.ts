import type { Services } from "@/lib/agent/input";
import { AppError, toAppError } from "@/lib/errors";
import type { Connection, ModelCall, ModelEvent, Models, Wording } from "@/lib/model/types";
import { estimator } from "@/lib/prompt/tokens";
import { countMessages, sum } from "@/lib/prompt/trim";
import { countCall, requireOpen, reserve } from "./budget";
import type { Queue } from "./fair-queue";
import { promptBound } from "./prompt-bound";
import type { Seat } from "./students";

/** What metering needs of the classroom. */
interface Meter {
  services: Services;
  queueOf(classId: string): Queue;
  changed(classId: string, audience: "board"): void;
}

/** A provider's own words can hold its address, or facts of the teacher's account. */
function forStudents(thrown: unknown): AppError {
  const error = toAppError(thrown);
  const { code, status, text } = error;
  if (code === "database_down") return error;
  if (code === "context_overflow") {
    return new AppError(code, status, [
      "That is too long for the model. Shorten it, or start a new chat.",
      "内容对这个模型来说太长了。请缩短，或新建对话。",
    ]);
  }
  if (code === "pictures_unsupported") {
    return new AppError(code, status, [
      "The class's model cannot see pictures. Edit the question to leave the picture out.",
      "课堂使用的模型看不了图片。请编辑问题并去掉图片。",
    ]);
  }
  console.error(`A student's call failed: ${text[0]}`);
  return new AppError(code === "stream_cut" ? code : "class_model_failed", 502, [
    `The class's model failed (${code}). Retry, and tell your teacher if it goes on.`,
    `课堂使用的模型出错了（${code}）。请重试；若一直如此，请告诉老师。`,
  ]);
}

function withoutWords<Worded extends Wording>(worded: Worded): Worded {
  return { ...worded, adjustments: worded.adjustments.map(({ said: _, ...adjustment }) => adjustment) };
}

/**
 * The only way from a student to a model: always the teacher's default one, behind the rate limit, the queue and
 * the budgets. A challenge was counted once for all its calls, and its judge may name a format.
 */
export function meteredModels(classroom: Meter, seat: Seat, { isChallenge = false } = {}): Models {
  const { db, models } = classroom.services;
  const { student, room } = seat;
  const { replyTokens, atOnce } = room.limits;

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
            response_format: isChallenge ? options.response_format : undefined,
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
    const settle = await reserve(db, student.id, most + longest, sum(await countMessages(history, estimator)));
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
      if (!written) used = 0;
      throw forStudents(error);
    } finally {
      // A reply that was stopped reports no usage, and has cost something all the same.
      await settle(
        used ??
          likely + Math.min(replyTokens, sum(await connection.counter.count([written]).catch(() => [replyTokens]))),
      );
      classroom.changed(room.id, "board");
    }
  }

  const peek = async () => restrict(await models.peek().catch((error: unknown) => Promise.reject(forStudents(error))));
  return {
    peek,
    describe: async () => (await peek()).summary,
    async *connect(_choice, signal) {
      requireOpen(room);
      let connection: Connection;
      if (!isChallenge) await countCall(db, seat);
      try {
        connection = yield* models.connect(undefined, signal);
      } catch (error) {
        throw signal.aborted ? error : forStudents(error);
      }
      let calls = 0;
      return {
        ...restrict(connection),
        async *stream(call, stop) {
          // The first was counted above, where a refusal can still be an HTTP status.
          if (!isChallenge && calls++ > 0) await countCall(db, seat);
          yield* classroom.queueOf(room.id).serve(student.id, atOnce, stop, () => paidCall(connection, call, stop));
        },
      };
    },
  };
}
