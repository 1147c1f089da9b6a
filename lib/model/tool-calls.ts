import { randomBytes } from "node:crypto";
import type { ToolCall } from "@/lib/prompt/messages";

export interface ToolCallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown } | null;
  extra_content?: unknown;
}

/** Nine letters and digits, the only form that Mistral's template accepts. */
const inventId = (): string => randomBytes(5).toString("hex").slice(1);

/** Joins streamed pieces into whole calls: by index, else by id, else onto the last call. */
export class ToolCallJoiner {
  private readonly calls: { index: number | null; call: ToolCall }[] = [];

  add(delta: ToolCallDelta): void {
    const call = this.continued(delta) ?? this.begin(delta.index ?? null);
    const piece = delta.function?.arguments ?? "";
    call.id ||= delta.id ?? "";
    call.function.name ||= delta.function?.name ?? "";
    call.function.arguments += typeof piece === "string" ? piece : JSON.stringify(piece);
    if (delta.extra_content) call.extra_content = delta.extra_content;
  }

  finish(): ToolCall[] {
    const ids = new Set<string>();
    return this.calls.map(({ call }) => {
      if (!call.id || ids.has(call.id)) call.id = inventId();
      ids.add(call.id);
      call.function.arguments ||= "{}";
      return call;
    });
  }

  private continued({ index, id, function: part }: ToolCallDelta): ToolCall | undefined {
    const hasIndex = typeof index === "number";
    const call = this.calls.findLast((entry) => (hasIndex ? entry.index === index : !id || entry.call.id === id))?.call;
    if (!call || !part?.name || !call.function.name) return call;
    // A second name begins another call where a server numbers every call 0, or sends neither number nor id.
    return (id ? id !== call.id : !hasIndex) ? undefined : call;
  }

  private begin(index: number | null): ToolCall {
    const call: ToolCall = { id: "", type: "function", function: { name: "", arguments: "" } };
    this.calls.push({ index, call });
    return call;
  }
}
