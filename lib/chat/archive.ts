import { AppError, messageOf } from "@/lib/errors";
import { ADJUSTMENT_KINDS } from "@/lib/model/adjustments";
import { EFFORTS } from "@/lib/model/types";
import { LIMIT_KINDS } from "@/lib/prompt/trim";
import { decodeText } from "@/lib/text/decode";
import type { Bilingual } from "@/lib/text/locale";
import { z } from "@/lib/text/schema";
import { mapBulk } from "./attachments";
import { abandon } from "./reply";
import type { Message, Question } from "./types";
import { unpack } from "./unpacking";
import { type ChatWithMessages, FORMAT } from "./write-archive";

// The JSON export of chats: every branch, and every request with its texts kept once.

export const MAX_ARCHIVE_BYTES = 256 * 1024 * 1024;

const count = z.number().min(0);
const time = z.number().min(0).max(8.64e15);
const persona = z.object({ id: z.string().nullable(), name: z.string(), version: z.string(), draft: z.boolean() });
const limit = z.object({ by: z.enum(LIMIT_KINDS), size: count }).optional();
const sentFigures = { persona: persona.nullable(), kept: count, dropped: count, limit, problems: z.array(z.string()) };

const parts = z.array(
  z.union([
    z.object({ type: z.enum(["text", "input_text"]), text: z.string() }),
    z.looseObject({ type: z.literal("image_url"), image_url: z.looseObject({ url: z.string() }) }),
    z.looseObject({ type: z.literal("input_image"), image_url: z.string() }),
  ]),
);
const content = z.union([z.string(), parts]);

const inputItem = z.discriminatedUnion("type", [
  z.looseObject({ type: z.literal("message"), role: z.string(), content }),
  z.looseObject({ type: z.literal("function_call"), call_id: z.string(), name: z.string(), arguments: z.string() }),
  z.looseObject({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
  z.looseObject({ type: z.literal("reasoning"), encrypted_content: z.string() }),
]);
const bodySchema = z.union([
  z.looseObject({ input: z.array(inputItem) }),
  z.looseObject({
    messages: z.array(z.looseObject({ role: z.string(), content })),
    input: z.never().optional(),
  }),
]);
const words = z.string().optional();

const requestSchema = z.looseObject({
  ...sentFigures,
  body: bodySchema,
  adjustments: z
    .array(z.object({ kind: z.enum(ADJUSTMENT_KINDS), setting: z.string(), to: words, said: words }))
    .optional(),
  sections: z.array(z.looseObject({ id: z.string(), title: z.string(), source: z.string(), tokens: count })),
  tokens: z.looseObject({ system: count, history: count, question: count }),
  model: z.looseObject({ model: z.string() }),
});

const status = z.enum(["ok", "error", "denied", "refused"]);
const memberSchema = z.object({
  name: z.string(),
  state: z.enum(["waiting", "running", "done", "failed", "blocked"]),
  text: z.string(),
  error: z.string().optional(),
  used: z.array(z.object({ name: z.string(), status })),
});

/** A waiting approval is left out: a file must not choose which stored call its button would run. */
const stepSchema = z.object({
  content: z.string(),
  reasoning: z.string().optional(),
  byCode: z.boolean().optional(),
  calls: z.array(
    z.object({
      call: z.looseObject({ id: z.string(), function: z.object({ name: z.string(), arguments: z.string() }) }),
      result: z.object({ status, content: z.string() }).optional(),
      approved: z.boolean().optional(),
      members: z.array(memberSchema).optional(),
    }),
  ),
});

const forcedTool = z.object({ type: z.literal("function"), function: z.object({ name: z.string() }) });

const place = z.int().min(0);
const attachmentSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("text"),
    name: z.string().max(1000),
    text: z.string(),
    pageStarts: z.array(place).optional(),
    excerpt: z
      .object({ by: z.enum(["pages", "passages"]), spans: z.array(z.tuple([place, place])).max(5000) })
      .optional(),
  }),
  z.object({
    kind: z.literal("picture"),
    name: z.string(),
    url: z.string(),
    width: z.int().min(1).max(100_000),
    height: z.int().min(1).max(100_000),
    leftOut: z.boolean().optional(),
  }),
]);

const node = { id: z.string().min(1), parentId: z.string().nullable(), createdAt: time, content: z.string() };

const messageSchema = z.discriminatedUnion("role", [
  z.object({ ...node, role: z.literal("user"), attachments: z.array(attachmentSchema).optional() }),
  z.object({
    ...node,
    role: z.literal("assistant"),
    outcome: z.enum([
      "streaming",
      "done",
      "length",
      "content_filter",
      "approval",
      "max_iterations",
      "stopped",
      "cut",
      "error",
    ]),
    reasoning: z.string().optional(),
    error: z.object({ code: z.string(), message: z.string() }).optional(),
    usage: z.object({ prompt: count, completion: count, cached: count.nullable(), estimated: z.boolean() }).optional(),
    sent: z.object({ ...sentFigures, model: z.string(), messages: count }).optional(),
    origin: z.object({ speaker: z.string(), model: words }).optional(),
    guard: z
      .object({
        held: z.array(z.object({ rule: z.string(), text: z.string(), fault: words })),
        replaced: z.boolean().optional(),
      })
      .optional(),
    firstTokenMs: count.optional(),
    summary: z.object({ text: z.string(), rounds: count }).optional(),
    steps: z.array(stepSchema).optional(),
    besideId: z.string().optional(),
    once: z.object({ reminder: words, tool_choice: forcedTool.optional() }).optional(),
    requests: z.array(requestSchema).optional(),
  }),
]);

const chatSchema = z.object({
  id: z.string().min(1),
  title: z.string(),
  personaId: z.string().nullable(),
  model: z.object({ provider: z.string().optional(), model: z.string().optional() }).optional(),
  mode: z.string().optional(),
  effort: z.enum(EFFORTS).optional(),
  fillContext: z.boolean().optional(),
  greeting: z.int().min(0).optional(),
  pinned: z.boolean().optional(),
  headId: z.string(),
  createdAt: time,
  updatedAt: time,
  messages: z.array(messageSchema),
  texts: z.record(z.string(), z.string()).default({}),
  files: z.array(z.object({ path: z.string(), base64: z.string() })).optional(),
});

const archiveSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal([1, 2, 3, 4]),
  chats: z.array(chatSchema),
});

export function notAnArchive([english, chinese]: Bilingual): AppError {
  return new AppError("bad_archive", 400, [
    `Nothing was imported: ${english}. Choose a JSON file that Soulscope exported.`,
    `没有导入任何内容：${chinese}。请选择由 Soulscope 导出的 JSON 文件。`,
  ]);
}

/** Walking down from the roots reaches every message only if no parent is missing and none is its own ancestor. */
function isTree({ messages, headId }: z.infer<typeof chatSchema>): boolean {
  const children = new Map<string | null, string[]>();
  for (const { id, parentId } of messages) {
    if (!children.has(parentId)) children.set(parentId, []);
    children.get(parentId)?.push(id);
  }
  const reached = new Set(children.get(null));
  for (const id of reached) for (const child of children.get(id) ?? []) reached.add(child);
  return reached.size === messages.length && reached.has(headId) && ![...reached].some((id) => id in Object.prototype);
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes) ?? "");
  } catch (error) {
    throw notAnArchive([`the file is not JSON (${messageOf(error)})`, `文件不是 JSON（${messageOf(error)}）`]);
  }
}

/** A picture must be one that the file holds, or showing it would fetch an address. */
function withAttachments(question: Question, texts: ReadonlyMap<string, string>, title: string): Question {
  const whole = mapBulk(question, (key) => texts.get(key) ?? "");
  const isSound = whole.attachments?.every(
    (one) => one.kind === "text" || /^data:image\/(png|jpeg);base64,/.test(one.url),
  );
  if (isSound !== false) return whole;
  throw notAnArchive([`a picture in "${title}" is missing or damaged`, `“${title}”里有图片缺失或损坏`]);
}

export function readArchive(bytes: Uint8Array): ChatWithMessages[] {
  const { data, error } = archiveSchema.safeParse(parseJson(bytes));
  if (!data) {
    const field = error.issues[0]?.path.join(".") || "format";
    if (field === "version")
      throw notAnArchive(["a newer Soulscope wrote it, so upgrade first", "它来自更新的版本，请先升级"]);
    throw notAnArchive([`"${field}" is missing or wrong`, `“${field}”缺失或有误`]);
  }
  return data.chats.map((entry) => {
    const { messages, texts, files, ...chat } = entry;
    if (!isTree(entry)) {
      throw notAnArchive([`the messages of "${chat.title}" do not join up`, `“${chat.title}”的消息衔接不上`]);
    }
    const chatId = chat.id;
    const textsByKey = new Map(Object.entries(texts));
    const restored = (messages as Message[]).map((message): Message => {
      if (message.role === "user") return withAttachments({ ...message, chatId }, textsByKey, chat.title);
      return abandon({ ...message, chatId, requests: message.requests?.map((sent) => unpack(sent, textsByKey)) });
    });
    return { chat, messages: restored, ...(files && { files }) };
  });
}
