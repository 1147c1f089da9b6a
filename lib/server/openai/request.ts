import { z } from "zod";
import { imageSchema, MAX_MESSAGES, opaqueJson, toolCallSchema, turnRequestSchema } from "@/lib/agent/input";
import { validate } from "@/lib/http/body";
import type { Effort } from "@/lib/model/types";
import type { ChatMessage, ToolDefinition } from "@/lib/prompt/messages";
import type { Locale } from "@/lib/text/locale";
import type { Call } from "./caller";

const partSchema = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("image_url"), image_url: imageSchema }),
  ],
  "expected a text or image_url part; a persona reads text and pictures only",
);

export const MAX_TOOLS = 512;

export const functionSchema = z.object({
  name: z.string().min(1),
  description: z.string().nullish(),
  parameters: z.record(z.string(), opaqueJson).nullish(),
  strict: z.boolean().nullish(),
});

const toolSchema = z.object({ type: z.literal("function"), function: functionSchema });

/** Not strict is every chat server's default, and some do not know the field. */
function toDefinition({ type, function: tool }: z.infer<typeof toolSchema>): ToolDefinition {
  const { name, description, parameters, strict } = tool;
  const shape = parameters ?? { type: "object", properties: {} };
  return { type, function: { name, description: description ?? "", parameters: shape, ...(strict && { strict }) } };
}

const messageSchema = z
  .object({
    tool_calls: z
      .array(toolCallSchema)
      .nullish()
      .transform((calls) => calls ?? undefined),
    tool_call_id: z.string().optional(),
    reasoning_content: z.string().nullish(),
    role: z
      .enum(["system", "developer", "user", "assistant", "tool"])
      .transform((role) => (role === "developer" ? "system" : role)),
    content: z.preprocess(
      (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? [])),
      z.array(partSchema),
    ),
  })
  .refine(({ role, content }) => role === "user" || content.every(({ type }) => type === "text"), {
    path: ["content"],
    error: "only a user's message can hold a picture",
  });

export function toMessage({
  content: parts,
  reasoning_content,
  ...message
}: z.infer<typeof messageSchema>): ChatMessage {
  const images = parts.flatMap((part) => (part.type === "image_url" ? part.image_url : []));
  const content = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
  return { ...message, content, reasoning: reasoning_content ?? undefined, ...(images.length > 0 && { images }) };
}

/** The same in both protocols. */
export const sharedFields = {
  model: z.string().min(1),
  stream: z.boolean().nullish(),
  parallel_tool_calls: z.boolean().nullish(),
  user: opaqueJson.optional(),
  safety_identifier: opaqueJson.optional(),
};

const settingsSchema = z.looseObject({
  ...sharedFields,
  tools: z.array(toolSchema).max(MAX_TOOLS).nullish(),
  metadata: z.record(z.string(), z.unknown()).nullish(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const completionSchema = settingsSchema.extend({
  messages: z.array(messageSchema).min(1).max(MAX_MESSAGES),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1, "only one choice can be asked for").nullish(),
});

export type CompletionRequest = z.infer<typeof completionSchema>;

const PASSED_ON = [
  "temperature",
  "top_p",
  "seed",
  "stop",
  "presence_penalty",
  "frequency_penalty",
  "response_format",
  "tool_choice",
];

/** OpenAI's clients know more efforts than our four. */
const NEAREST_EFFORT = new Map<unknown, Effort>([
  ["minimal", "low"],
  ["xhigh", "high"],
  ["max", "high"],
]);

export function toCall(request: Settings, messages: ChatMessage[], locale: Locale): Call {
  // Our own fields may also travel in `metadata`, which every OpenAI client can send.
  const own = (name: string): unknown => request[name] ?? request.metadata?.[name] ?? undefined;
  const turn = validate(turnRequestSchema, {
    ...Object.fromEntries(PASSED_ON.map((name) => [name, request[name] ?? undefined])),
    reasoning_effort: NEAREST_EFFORT.get(request.reasoning_effort) ?? request.reasoning_effort ?? undefined,
    max_tokens: request.max_completion_tokens ?? request.max_tokens ?? undefined,
    messages,
    channel: own("channel"),
    chatId: own("chat_id"),
    mode: own("mode"),
    reminder: own("reminder"),
    timeZone: own("time_zone"),
  });
  const { model, tools, parallel_tool_calls: parallel } = request;
  const callerTools = tools?.map(toDefinition);
  return { ...turn, persona: model, callerTools, parallel_tool_calls: parallel ?? undefined, locale };
}

/** Any value names a user, since these fields were once ignored and some clients send a number. */
export function userOf({ safety_identifier, user }: Record<string, unknown>): string {
  const named = safety_identifier || user;
  return named === undefined || named === null || named === "" ? "" : JSON.stringify(named);
}
