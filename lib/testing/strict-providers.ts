import type { Reply, RequestBody } from "./scripted-provider";

// Scripts for the scripted provider that refuse what the real one refuses, by its documents and its users' reports.
// They share nothing with lib/model/profiles, so that a wrong row there fails here.

export type StandIn = (body: RequestBody) => Reply;

const ANSWER = "It is 42.";
/** What thinking takes of the reply limit. */
const THINKING_TOKENS = 500;

const refuse = (message: string, param: string | null = null): Reply => ({
  status: 400,
  body: { error: { message, type: "invalid_request_error", param } },
});

const isForced = ({ tool_choice }: RequestBody): boolean =>
  tool_choice === "required" || typeof tool_choice === "object";
const replies = ({ messages }: RequestBody) => messages.filter((message) => message.role === "assistant");
const unknownField = (body: object, known: string): string | undefined =>
  Object.keys(body).find((field) => !known.split(" ").includes(field));

/** Offered tools, it asks the time once, and then answers. */
function respond(body: RequestBody, thinks: boolean, limit: unknown): Reply {
  if (thinks && Number(limit) < THINKING_TOKENS) return { reasoning: "Let me", finish: "length" };
  const reasoning = thinks ? "Let me think." : undefined;
  const last = JSON.stringify([body.input ?? body.messages].flat().at(-1));
  const wantsTool = body.tools && !/"role":"tool"|function_call_output/.test(last);
  return wantsTool
    ? { reasoning, toolCalls: [{ name: "get_current_time", arguments: {} }] }
    : { reasoning, text: ANSWER };
}

const SHARED = "model stream tools tool_choice parallel_tool_calls temperature top_p";
const CHAT = `${SHARED} messages stream_options max_completion_tokens reasoning_effort response_format seed presence_penalty frequency_penalty`;
const RESPONSES = `${SHARED} input store include max_output_tokens reasoning text`;

/** GPT-6, also behind Azure or a relay. Astra and 6.1 Sol always think. */
export const strictOpenAi: StandIn = (body) => {
  const { model, input, tools } = body;
  if (body.max_tokens && !input) {
    const advice = "Use 'max_completion_tokens' instead.";
    return refuse(`Unsupported parameter: 'max_tokens' is not supported with this model. ${advice}`, "max_tokens");
  }
  const unknown = unknownField(body, input ? RESPONSES : CHAT);
  if (unknown) return refuse(`Unknown parameter: '${unknown}'.`, unknown);
  const effort = (input ? (body.reasoning as { effort?: string })?.effort : body.reasoning_effort) ?? "medium";
  if (effort === "none" && /astra|6\.1-sol/.test(model))
    return refuse(
      "Unsupported value: 'none' is not supported with this model.",
      input ? "reasoning.effort" : "reasoning_effort",
    );
  const thinks = effort !== "none";
  if (thinks && tools && !input) {
    const advice = "To use function tools, use /v1/responses or set reasoning_effort to 'none'.";
    return refuse(`Function tools with reasoning_effort are not supported for ${model}. ${advice}`, "reasoning_effort");
  }
  const random = ["temperature", "top_p"].find((field) => thinks && field in body);
  if (random) return refuse(`Unsupported parameter: '${random}' is not supported with this model.`, random);
  if (input && tools?.some((tool) => !("name" in tool))) return refuse("Missing required parameter.", "tools[0].name");
  if (!tools && "parallel_tool_calls" in body)
    return refuse("'parallel_tool_calls' is only allowed when 'tools' are specified.", "parallel_tool_calls");
  if (Number(body.max_output_tokens) < 16) return refuse("Integer below minimum value.", "max_output_tokens");
  const reply = respond(body, thinks, body.max_completion_tokens ?? body.max_output_tokens);
  // Chat Completions shows nothing of the reasoning.
  return input ? reply : { ...reply, reasoning: undefined };
};

const thinksUnlessDisabled = ({ thinking }: RequestBody): boolean =>
  (thinking as { type?: string })?.type !== "disabled";

export const strictDeepSeek: StandIn = (body) => {
  const thinks = thinksUnlessDisabled(body);
  if (body.reasoning_effort === "none") return refuse("reasoning_effort: unknown variant `none`");
  if (thinks && isForced(body)) return refuse("Thinking mode does not support this tool_choice");
  if (thinks && body.tools && replies(body).some((reply) => reply.reasoning_content === undefined))
    return refuse("The `reasoning_content` in the thinking mode must be passed back to the API.");
  return respond(body, thinks, body.max_tokens);
};

/** K2.6, and K2.7 Code, which always thinks. */
export const strictKimi: StandIn = (body) => {
  const [thinks, always] = [thinksUnlessDisabled(body), body.model.includes("k2.7")];
  if (always && !thinks) return refuse("invalid thinking: only type=enabled is allowed for this model");
  if ("temperature" in body) return refuse("invalid temperature: only 1 is allowed for this model");
  if (thinks && isForced(body)) return refuse("tool_choice 'specified' is incompatible with thinking enabled");
  if (thinks && replies(body).some((reply) => (always || reply.tool_calls) && !reply.reasoning_content))
    return refuse("thinking is enabled but reasoning_content is missing in assistant tool call message");
  return respond(body, thinks, body.max_tokens);
};

export const GEMINI_DETAILS = [
  { type: "reasoning.text", text: "Let me think.", format: "google-gemini-v1", index: 0 },
  { type: "reasoning.encrypted", data: "c2lnbmF0dXJl", id: "call_0", format: "google-gemini-v1", index: 0 },
];

/** Gemini 3 behind OpenRouter. */
export const strictOpenRouter: StandIn = (body) => {
  const hasDetails = (reply: object) =>
    JSON.stringify((reply as { reasoning_details?: unknown }).reasoning_details) === JSON.stringify(GEMINI_DETAILS);
  if (replies(body).some((reply) => reply.tool_calls && !hasDetails(reply))) {
    const raw = JSON.stringify({ error: { code: 400, message: "Function call is missing a thought_signature." } });
    return { status: 400, body: { error: { message: "Provider returned error", code: 400, metadata: { raw } } } };
  }
  const [thought, sealed] = GEMINI_DETAILS;
  const pieces = ["Let me ", "think."].map((text) => ({ reasoning: text, reasoning_details: [{ ...thought, text }] }));
  return { ...respond(body, false, undefined), deltas: [...pieces, { reasoning_details: [sealed] }] };
};

export const strictMistral: StandIn = (body) => {
  const unknown = unknownField(body, `${SHARED} messages max_tokens stop random_seed response_format reasoning_effort`);
  if (unknown) {
    const detail = [{ type: "extra_forbidden", loc: ["body", unknown], msg: "Extra inputs are not permitted" }];
    return { status: 422, body: { object: "error", message: { detail }, type: "invalid_request_error" } };
  }
  const thinking = { type: "thinking", thinking: [{ type: "text", text: "Let me think." }] };
  return { deltas: [{ content: [thinking] }, { content: [{ type: "text", text: "It is " }] }, { content: "42." }] };
};
