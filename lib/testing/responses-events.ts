import type { Reply } from "./scripted-reply";

const INCOMPLETE: Record<string, string> = { length: "max_output_tokens", content_filter: "content_filter" };

/** A scripted reply as the Responses API streams it. There is no [DONE]. */
export function responsesEvents({ text = [], reasoning = [], toolCalls = [], usage, finish, cut }: Reply): string[] {
  const [texts, thoughts] = [[text].flat(), [reasoning].flat()];
  const events: { type: string; [field: string]: unknown }[] = [
    { type: "response.created", response: { error: null } },
  ];
  const output: object[] = [];
  const add = (item: object, blank: object, type: string, deltas: string[]): void => {
    const output_index = output.push(item) - 1;
    events.push(
      { type: "response.output_item.added", output_index, item: { ...item, ...blank } },
      ...deltas.map((delta) => ({ type: `response.${type}.delta`, output_index, delta })),
      { type: "response.output_item.done", output_index, item },
    );
  };
  if (thoughts.length > 0) {
    const summary = [{ type: "summary_text", text: thoughts.join("") }];
    add(
      { type: "reasoning", id: "rs_1", summary, encrypted_content: "sealed" },
      { summary: [] },
      "reasoning_summary_text",
      thoughts,
    );
  }
  if (texts.length > 0) {
    const content = [{ type: "output_text", text: texts.join("") }];
    add({ type: "message", id: "msg_1", role: "assistant", content }, { content: [] }, "output_text", texts);
  }
  for (const [index, { id = `call_${index}`, name, arguments: given }] of toolCalls.entries()) {
    const json = typeof given === "string" ? given : JSON.stringify(given);
    const call = { type: "function_call", id: `fc_${index}`, call_id: id, name, arguments: json };
    add(call, { arguments: "" }, "function_call_arguments", [json]);
  }
  const reason = INCOMPLETE[finish ?? ""];
  const status = reason ? "incomplete" : "completed";
  const { prompt, completion, cached = 0 } = usage ?? { prompt: 10, completion: texts.length };
  const response = {
    object: "response",
    status,
    error: null,
    incomplete_details: reason ? { reason } : null,
    output,
    usage: { input_tokens: prompt, output_tokens: completion, input_tokens_details: { cached_tokens: cached } },
  };
  if (!cut && finish !== null) events.push({ type: `response.${status}`, response });
  return events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
}
