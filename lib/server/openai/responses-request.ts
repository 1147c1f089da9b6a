import { z } from "zod";
import { MAX_MESSAGES, opaqueJson } from "@/lib/agent/input";
import { functionSchema, MAX_TOOLS, type Settings, sharedFields } from "./request";
import { itemSchema } from "./responses-input";

const toolSchema = z.object({
  type: z.literal("function", "expected a function; OpenAI's built-in tools are not offered here"),
  ...functionSchema.shape,
});

const formatSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal(["text", "json_object"]) }),
  z.object({
    type: z.literal("json_schema"),
    name: z.string().min(1),
    description: z.string().nullish(),
    schema: z.record(z.string(), opaqueJson),
    strict: z.boolean().nullish(),
  }),
]);

const choiceSchema = z.union(
  [z.enum(["auto", "none", "required"]), z.object({ type: z.literal("function"), name: z.string() })],
  'expected "auto", "none", "required" or {type: "function", name}',
);

const notKept = (what: string) =>
  z.null(`${what} are not kept here; leave this out, and send the whole conversation in "input"`).optional();

export const responseSchema = z.looseObject({
  ...sharedFields,
  previous_response_id: notKept("responses"),
  conversation: notKept("conversations"),
  prompt: z.null('the persona is the prompt here; add your own words in "instructions"').optional(),
  background: z.literal(false, "a response cannot run in the background; stream it instead").nullish(),
  input: z.preprocess(
    (input) => (typeof input === "string" ? [{ role: "user", content: input }] : input),
    z.array(itemSchema, "expected a text, or a list of items").min(1).max(MAX_MESSAGES),
  ),
  instructions: z.string().nullish(),
  tools: z.array(toolSchema).max(MAX_TOOLS).nullish(),
  tool_choice: choiceSchema.nullish(),
  text: z.object({ format: formatSchema.nullish() }).nullish(),
  reasoning: z
    .object({ effort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).nullish() })
    .nullish(),
  max_output_tokens: z.int().min(1).nullish(),
  store: z.boolean().nullish(),
  metadata: z.record(z.string(), opaqueJson).nullish(),
});

export type ResponseRequest = z.infer<typeof responseSchema>;

function responseFormat({ text }: ResponseRequest): object | undefined {
  const format = text?.format;
  if (format?.type !== "json_schema") return format?.type === "json_object" ? format : undefined;
  const { type, name, schema, description, strict } = format;
  return { type, json_schema: { name, schema, description: description ?? undefined, strict: strict ?? undefined } };
}

/** In the words of Chat Completions, which are also our own. */
export function chatSettings(asked: ResponseRequest): Settings {
  const { tools, tool_choice: choice } = asked;
  return {
    ...asked,
    tools: tools?.map(({ type, ...tool }) => ({ type, function: tool })),
    tool_choice: choice && typeof choice === "object" ? { type: choice.type, function: { name: choice.name } } : choice,
    response_format: responseFormat(asked),
    reasoning_effort: asked.reasoning?.effort,
    max_completion_tokens: asked.max_output_tokens,
  };
}
