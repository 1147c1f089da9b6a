import { ThinkTags } from "../think-tags";
import { ToolCallJoiner } from "../tool-calls";
import type { ModelEvent, Usage } from "../types";
import type { Carried } from "./carried";
import type { TokenOdds } from "./logprobs";

export const count = (value: unknown): number | null => (typeof value === "number" && value >= 0 ? value : null);

/** A reply as far as it has come, whichever API sends it. */
export class Draft {
  /** Those that have not been passed on yet. */
  events: ModelEvent[] = [];
  readonly tags = new ThinkTags((event) => this.events.push(event));
  readonly calls = new ToolCallJoiner();
  readonly carried: Carried = {};
  readonly odds: TokenOdds[] = [];
  hasText = false;
  hasReasoning = false;
  /** In the server's own word. */
  reason = "";
  usage: Usage | null = null;
  /** The server has said that nothing follows. */
  done = false;

  write(text: unknown): void {
    if (!text || typeof text !== "string") return;
    this.hasText = true;
    this.tags.push(text);
  }

  think(text: unknown): void {
    if (!text || typeof text !== "string") return;
    this.hasReasoning = true;
    this.tags.disable();
    this.events.push({ type: "reasoning", text });
  }
}
