export const CALL_OPEN = "<tool_call>";
export const CALL_CLOSE = "</tool_call>";

export interface WrittenCall {
  name: string;
  arguments: string;
}

function toCall(value: unknown): WrittenCall[] {
  const { name, arguments: args = {} }: Record<string, unknown> = Object(value);
  if (typeof name !== "string" || !name) return [];
  return [{ name, arguments: typeof args === "string" ? args : JSON.stringify(args) }];
}

/**
 * A block holds one call, or a list of them, which may be empty. Null for a block that is neither.
 * Broken arguments are passed on as written, so that the caller can tell the model what to correct.
 */
function readCalls(block: string): WrittenCall[] | null {
  try {
    const values: unknown[] = [JSON.parse(block)].flat();
    const calls = values.flatMap(toCall);
    return calls.length > 0 || values.length === 0 ? calls : null;
  } catch {
    const name = /"name"\s*:\s*"([^"]+)"/.exec(block)?.[1];
    return name ? [{ name, arguments: /"arguments"\s*:\s*([\s\S]*)/.exec(block)?.[1] ?? block }] : null;
  }
}

/** Separates a reply's text from its `<tool_call>` blocks as it streams. A block that names no tool stays text. */
export class CallText {
  readonly calls: WrittenCall[] = [];
  private held = "";

  /** `inside` is for a reply whose prompt has already opened a block. */
  constructor(private inside = false) {}

  /** Returns the text that is now safe to send. */
  push(piece: string): string {
    this.held += piece;
    let text = "";
    for (;;) {
      const tag = this.inside ? CALL_CLOSE : CALL_OPEN;
      const at = this.held.indexOf(tag);
      if (at === -1) break;
      const before = this.held.slice(0, at);
      this.held = this.held.slice(at + tag.length);
      text += this.inside ? this.close(before, CALL_CLOSE) : before.trimEnd();
      this.inside = !this.inside;
    }
    if (this.inside) return text;
    const start = this.held.lastIndexOf("<");
    const safe = start >= 0 && CALL_OPEN.startsWith(this.held.slice(start)) ? this.held.slice(0, start) : this.held;
    const ready = safe.trimEnd();
    this.held = this.held.slice(ready.length);
    return text + ready;
  }

  /** Models often leave out the last closing tag. */
  end(): string {
    if (this.inside) return this.close(this.held, "");
    return this.calls.length > 0 ? this.held.trimEnd() : this.held;
  }

  private close(block: string, tag: string): string {
    const calls = readCalls(block.trim());
    this.calls.push(...(calls ?? []));
    return calls ? "" : CALL_OPEN + block + tag;
  }
}
