import { z } from "zod";
import { imageSchema } from "@/lib/agent/input";
import { AppError } from "@/lib/errors";
import { MAX_BODY_BYTES } from "@/lib/http/body";
import type { ChatMessage, ImagePart } from "@/lib/prompt/messages";
import type { Items } from "./caller";

const textPart = z.object({ type: z.literal(["input_text", "output_text", "text"]), text: z.string() });
const partSchema = z.discriminatedUnion(
  "type",
  [
    textPart,
    z.object({ type: z.literal("refusal"), refusal: z.string() }),
    z.object({
      type: z.literal("input_image"),
      image_url: z.string("expected an address or a data URL; there is no file store here").pipe(imageSchema.shape.url),
      detail: z.enum(["auto", "low", "high", "original"]).nullish(),
    }),
  ],
  "expected an input_text or input_image part; a persona reads text and pictures only",
);

const asParts = (content: unknown): unknown =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const texts = z.array(z.object({ text: z.string() })).nullish();

const messageSchema = z
  .object({
    type: z.literal("message"),
    role: z.enum(["system", "developer", "user", "assistant"]),
    content: z.preprocess(asParts, z.array(partSchema)),
  })
  .refine(({ role, content }) => role === "user" || content.every(({ type }) => type !== "input_image"), {
    path: ["content"],
    error: "only a user's message can hold a picture",
  });

/** A message and a reference may leave their type out. */
function typed(item: unknown): unknown {
  if (typeof item !== "object" || item === null || ("type" in item && item.type)) return item;
  return { ...item, type: "id" in item && !("role" in item) ? "item_reference" : "message" };
}

export const itemSchema = z.preprocess(
  typed,
  z.discriminatedUnion(
    "type",
    [
      messageSchema,
      z.object({ type: z.literal("function_call"), call_id: z.string(), name: z.string(), arguments: z.string() }),
      z.object({
        type: z.literal("function_call_output"),
        call_id: z.string(),
        output: z.preprocess(
          asParts,
          z.array(z.discriminatedUnion("type", [textPart], "a tool's output must be text")),
        ),
      }),
      z.object({ type: z.literal("reasoning"), summary: texts, content: texts }),
      z.object({ type: z.literal("item_reference"), id: z.string().regex(/^[\w-]{1,200}$/, "expected an item's id") }),
    ],
    "expected a message, function_call, function_call_output, reasoning or item_reference",
  ),
);

type Item = z.infer<typeof itemSchema>;

const joined = (parts: readonly { text: string }[]): string => parts.map(({ text }) => text).join("\n");

function toMessage({ role, content: parts }: z.infer<typeof messageSchema>): ChatMessage {
  const images = parts.flatMap((part): ImagePart[] => {
    if (part.type !== "input_image") return [];
    return [{ url: part.image_url, detail: part.detail === "original" ? "high" : (part.detail ?? undefined) }];
  });
  const content = parts.flatMap((part) => ("text" in part ? part.text : "refusal" in part ? part.refusal : []));
  return { role: role === "developer" ? "system" : role, content: content.join("\n"), ...(images[0] && { images }) };
}

const IDS_AT_ONCE = 200;

async function referredTexts(input: readonly Item[], items: Items): Promise<Map<string, string>> {
  const ids = input.flatMap((item) => (item.type === "item_reference" ? item.id : []));
  const found = new Map<string, string>();
  let size = 0;
  for (let at = 0; at < ids.length; at += IDS_AT_ONCE) {
    const some = ids.slice(at, at + IDS_AT_ONCE);
    for (const [id, text] of await items.find(some)) found.set(id, text);
    for (const id of some) size += found.get(id)?.length ?? 0;
    if (size <= MAX_BODY_BYTES) continue;
    throw new AppError("too_large", 413, [
      "The items that this request refers to hold over 8 million characters. Leave out the oldest.",
      "这个请求引用的条目超过了 800 万个字符。请去掉最早的部分。",
    ]);
  }
  return found;
}

function itemGone(id: string, index: number): AppError {
  return new AppError(
    "not_found",
    404,
    [
      `The item "${id}" has expired, was deleted, or is another caller's. Send its text in its place: in Vercel's SDK, set providerOptions.openai.store to false.`,
      `条目“${id}”已过期、已被删除，或属于其他调用方。请直接发送它的文本：在 Vercel SDK 中，把 providerOptions.openai.store 设为 false。`,
    ],
    { details: { field: `input.${index}.id` } },
  );
}

/** The items of one reply (its reasoning, its text and its calls) become one message. */
export async function toMessages(input: readonly Item[], items: Items): Promise<ChatMessage[]> {
  const referred = await referredTexts(input, items);
  const messages: ChatMessage[] = [];
  function reply(): ChatMessage {
    const last = messages.at(-1);
    const own: ChatMessage = last?.role === "assistant" ? last : { role: "assistant", content: "" };
    if (own !== last) messages.push(own);
    return own;
  }
  function add(field: "content" | "reasoning", text: string | undefined): void {
    if (!text) return;
    const own = reply();
    own[field] = own[field] ? `${own[field]}\n\n${text}` : text;
  }
  for (const [index, item] of input.entries()) {
    if (item.type === "message") {
      if (item.role === "assistant") add("content", toMessage(item).content);
      else messages.push(toMessage(item));
    } else if (item.type === "function_call") {
      const own = reply();
      own.tool_calls ??= [];
      own.tool_calls.push({
        id: item.call_id,
        type: "function",
        function: { name: item.name, arguments: item.arguments },
      });
    } else if (item.type === "function_call_output")
      messages.push({ role: "tool", tool_call_id: item.call_id, content: joined(item.output) });
    else if (item.type === "reasoning") add("reasoning", joined(item.content ?? []) || joined(item.summary ?? []));
    // A chat can go on without its earlier reasoning.
    else if (item.id.startsWith("rs_")) add("reasoning", referred.get(item.id));
    else if (referred.has(item.id)) add("content", referred.get(item.id));
    else throw itemGone(item.id, index);
  }
  return messages;
}
