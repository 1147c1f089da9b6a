import type { Services, TurnInput } from "@/lib/agent/input";
import { asReleased, readRelease } from "@/lib/agent/release";
import type { Queue } from "@/lib/classroom/fair-queue";
import { onTerms } from "@/lib/classroom/metering";
import { AppError } from "@/lib/errors";
import type { ModelEvent } from "@/lib/model/types";
import { hasAttachments } from "@/lib/prompt/attachments";
import { visitorFolder } from "./erasing";
import { type LivePublication, notPublished } from "./publications";
import type { Publisher } from "./publisher";

/** All that a visitor may set. The persona, the model and the parts of the prompt are not among it. */
const OWN_FIELDS = [
  ...["messages", "locale", "channel", "chatId", "timeZone", "callerTools", "tool_choice", "parallel_tool_calls"],
  ...["response_format", "temperature", "top_p", "seed", "stop", "max_tokens", "presence_penalty", "frequency_penalty"],
] as const;

export type VisitorInput = Pick<TurnInput, (typeof OWN_FIELDS)[number]>;

/** Place 0 tells one who has waited that their turn has come, since a guarded reply then stays silent. */
async function* inTurn(
  queue: Queue,
  account: string,
  atOnce: number,
  signal: AbortSignal,
  work: () => AsyncGenerator<ModelEvent, void>,
): AsyncGenerator<ModelEvent, void> {
  let hasWaited = false;
  const begin = async function* (): AsyncGenerator<ModelEvent, void> {
    if (hasWaited) yield { type: "status", phase: "queue", position: 0 };
    yield* work();
  };
  for await (const event of queue.serve(account, atOnce, signal, begin)) {
    hasWaited = true;
    yield event;
  }
}

export async function turnFor(
  publisher: Publisher,
  { id, release: number, settings: { limits } }: LivePublication,
  { actorId, account }: { actorId: string; account: string },
  asked: VisitorInput,
): Promise<[Services, TurnInput]> {
  const { db, dataDir, models } = publisher.services;
  const release = await readRelease(db, id, number);
  if (!release) throw notPublished();
  const metered = onTerms(models, {
    model: release.model,
    replyTokens: limits.replyTokens,
    keepsFormat: true,
    admit: async () => undefined,
    serve: (signal, work) => inTurn(publisher.queueOf(id), account, limits.atOnce, signal, work),
    reserve: (...asked) => publisher.reservationsOf(id).take(...asked),
    // The whole turn's errors are reworded, once the author has been told the real one.
    reword: (error) => error,
  });
  const own = { models: metered, dataDir: visitorFolder(dataDir, actorId), messenger: undefined, env: undefined };
  const allowed = Object.fromEntries(OWN_FIELDS.map((field) => [field, asked[field]])) as VisitorInput;
  return asReleased(
    { ...publisher.services, ...own },
    { ...allowed, actor: { role: "visitor", id: actorId } },
    release,
  );
}

export function requireOwnRequest({ messages, tool_choice, callerTools }: VisitorInput): void {
  if (messages.some(hasAttachments)) {
    throw new AppError("attachments_off", 400, [
      "This assistant reads text only. Leave out pictures and files.",
      "这个助手只能读文字。请去掉图片和文件。",
    ]);
  }
  if (typeof tool_choice === "object" && !callerTools?.some((tool) => tool.function.name === tool_choice.function.name))
    throw new AppError("bad_request", 400, [
      "tool_choice names a tool that is not in tools.",
      "tool_choice 指定的工具不在 tools 里。",
    ]);
}
