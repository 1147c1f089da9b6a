import type { Response, ResponseOutputItem, ResponseStreamEvent } from "openai/resources/responses/responses";
import { reasoningItemSchema } from "./carried";
import { count, type Draft } from "./draft";

/** A relay may leave out what OpenAI always sends. */
const listed = <T>(list: T[] | null | undefined): T[] => (Array.isArray(list) ? list.filter(Boolean) : []);

/** Reads the events of the Responses API, or a whole response that was not streamed. */
export class ResponsesEvents {
  /** By their place in the output. Calls are run only at the end, so their pieces need not be joined before. */
  private readonly items = new Map<number, ResponseOutputItem>();

  constructor(private readonly draft: Draft) {}

  read(event: ResponseStreamEvent): void {
    const { draft, items } = this;
    switch (event.type) {
      case "response.output_text.delta":
      case "response.refusal.delta":
        draft.write(event.delta);
        break;
      case "response.reasoning_summary_part.added":
        if (draft.hasReasoning) draft.think("\n\n");
        break;
      case "response.reasoning_summary_text.delta":
      case "response.reasoning_text.delta":
        draft.think(event.delta);
        break;
      case "response.output_item.added":
      case "response.output_item.done":
        if (event.item) items.set(event.output_index, event.item);
        break;
      case "response.function_call_arguments.delta": {
        const call = items.get(event.output_index);
        if (call?.type === "function_call") call.arguments = (call.arguments ?? "") + event.delta;
        break;
      }
      case "response.completed":
      case "response.incomplete":
      case "response.failed":
        this.finish({
          status: event.type === "response.completed" ? "completed" : "failed",
          ...(event.response as Partial<Response>),
        });
    }
  }

  finish({ output, usage, status, incomplete_details }: Partial<Response>): void {
    const { draft } = this;
    const items = listed(output).length > 0 ? listed(output) : [...this.items.values()];
    // What was streamed comes once more here.
    const { hasText, hasReasoning } = draft;
    for (const [index, item] of items.entries()) {
      if (item.type === "function_call") draft.calls.add({ index, id: item.call_id, function: item });
      if (item.type === "message" && !hasText)
        for (const part of listed(item.content)) draft.write(part.type === "refusal" ? part.refusal : part.text);
      if (item.type !== "reasoning") continue;
      if (!hasReasoning)
        draft.think(
          listed(item.summary)
            .map(({ text }) => text)
            .join("\n\n"),
        );
      const sealed = reasoningItemSchema.safeParse(item).data;
      if (sealed) draft.carried.items = [...(draft.carried.items ?? []), sealed];
    }
    const [prompt, completion] = [count(usage?.input_tokens), count(usage?.output_tokens)];
    const cached = count(usage?.input_tokens_details?.cached_tokens);
    if (prompt !== null && completion !== null) draft.usage = { prompt, completion, cached };
    draft.reason = status === "completed" ? "stop" : String(incomplete_details?.reason ?? "incomplete");
    draft.done = true;
  }
}
