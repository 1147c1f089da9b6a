import { z } from "zod";
import {
  imageSchema,
  MAX_MESSAGES,
  opaqueJson,
  type TurnRequest,
  toolCallSchema,
  turnRequestSchema,
} from "@/lib/agent/input";
import { validate } from "@/lib/http/body";
import type { Effort } from "@/lib/model/types";
import type { ChatMessage } from "@/lib/prompt/messages";

const partSchema = z.discriminatedUnion(
  "type",
  [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("image_url"), image_url: imageSchema }),
  ],
  "expected a text or image_url part; a persona reads text and pictures only",
);

const toolSchema = z.object({
  type: z.literal("function"),
  function: z.object({
    name: z.string().min(1),
    description: z.string().default(""),
    parameters: z.record(z.string(), opaqueJson).default({ type: "object", properties: {} }),
  }),
});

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

function toMessage({ content: parts, reasoning_content, ...message }: z.infer<typeof messageSchema>): ChatMessage {
  const images = parts.flatMap((part) => (part.type === "image_url" ? part.image_url : []));
  const content = parts.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
  return { ...message, content, reasoning: reasoning_content ?? undefined, ...(images.length > 0 && { images }) };
}

export const completionSchema = z.looseObject({
  model: z.string().min(1),
  messages: z.array(messageSchema).min(1).max(MAX_MESSAGES),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1, "only one choice can be asked for").nullish(),
  tools: z.array(toolSchema).max(512).nullish(),
  metadata: z.record(z.string(), z.unknown()).nullish(),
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

export function toTurnRequest(request: CompletionRequest): TurnRequest {
  // Our own fields may also travel in `metadata`, which every OpenAI client can send.
  const own = (name: string): unknown => request[name] ?? request.metadata?.[name] ?? undefined;
  return validate(turnRequestSchema, {
    ...Object.fromEntries(PASSED_ON.map((name) => [name, request[name] ?? undefined])),
    reasoning_effort: NEAREST_EFFORT.get(request.reasoning_effort) ?? request.reasoning_effort ?? undefined,
    max_tokens: request.max_completion_tokens ?? request.max_tokens ?? undefined,
    persona: request.model,
    messages: request.messages.map(toMessage),
    channel: own("channel"),
    chatId: own("chat_id"),
    mode: own("mode"),
    reminder: own("reminder"),
    timeZone: own("time_zone"),
  });
}
