import type { GbnfJsonObjectSchema, LlamaGrammarEvaluationState } from "node-llama-cpp";
import { messageOf } from "@/lib/errors";
import { callGrammar } from "./call-grammar";
import type { Engine } from "./engine";
import { type ChatRequest, RequestError, type ToolSpec } from "./request";

const ANY_OBJECT = { type: "object", additionalProperties: true };

/** The library knows a choice only as `oneOf`, and reads `anyOf`, which zod writes, as null. */
function withOneOf(schema: unknown): GbnfJsonObjectSchema {
  return JSON.parse(JSON.stringify(schema), (_key, value) =>
    Array.isArray(value?.anyOf) ? { oneOf: value.anyOf, $defs: value.$defs } : value,
  );
}

export async function grammarForCall(
  { library, model }: Engine,
  tools: ToolSpec[],
  maxTokens: number,
): Promise<LlamaGrammarEvaluationState> {
  try {
    const grammar = await model.llama.createGrammar({ grammar: callGrammar(tools, maxTokens) });
    return new library.LlamaGrammarEvaluationState({ model, grammar });
  } catch (error) {
    throw new RequestError(400, "invalid_request", `The tool's parameters cannot be used: ${messageOf(error)}`);
  }
}

export async function grammarFor(
  { library, model }: Engine,
  format: ChatRequest["response_format"],
): Promise<LlamaGrammarEvaluationState | undefined> {
  if (!format || format.type === "text") return undefined;
  try {
    const schema = withOneOf(format.type === "json_schema" ? format.json_schema.schema : ANY_OBJECT);
    const grammar = await model.llama.createGrammarForJsonSchema(schema);
    return new library.LlamaGrammarEvaluationState({ model, grammar });
  } catch (error) {
    throw new RequestError(400, "invalid_request", `response_format cannot be used: ${messageOf(error)}`);
  }
}
