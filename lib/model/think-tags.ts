import type { ModelEvent } from "./types";

const OPEN = "<think>";
const CLOSE = "</think>";

/** How many characters at the end of the text could be the start of the closing tag. */
function partialClose(text: string): number {
  const at = text.lastIndexOf("<");
  return at >= 0 && CLOSE.startsWith(text.slice(at)) ? text.length - at : 0;
}

/** Separates reasoning from the answer for servers that leave `<think>` tags in the content. */
export class ThinkTags {
  /** `unsure` is text that a closing tag may yet reveal as reasoning, as some templates write the opener themselves. */
  private state: "start" | "thinking" | "unsure" | "closed" | "answer" = "start";
  private held = "";
  private seen = "";

  constructor(private readonly emit: (event: ModelEvent) => void) {}

  /** The server separates reasoning itself, so any tag in the content is part of the answer. */
  disable(): void {
    if (this.state === "start" || this.state === "unsure") this.state = "answer";
  }

  push(piece: string): void {
    let text = this.held + piece;
    this.held = "";
    if (this.state === "start") {
      const lead = text.trimStart();
      if (lead.length < OPEN.length && OPEN.startsWith(lead)) {
        this.held = text;
        return;
      }
      this.state = lead.startsWith(OPEN) ? "thinking" : "unsure";
      if (this.state === "thinking") text = lead.slice(OPEN.length);
    }
    if (this.state === "thinking" || this.state === "unsure") text = this.readToClose(text);
    if (this.state === "closed") text = text.trimStart();
    if (!text) return;
    this.state = "answer";
    this.emit({ type: "text", text });
  }

  /** A reply that ended normally inside an open tag has no other answer, so that text becomes the answer. */
  end(normally: boolean): void {
    this.pass(this.held);
    this.held = "";
    if (normally && this.state === "thinking" && this.seen) this.emit({ type: "text", text: this.seen.trimEnd() });
  }

  /** Returns what follows the closing tag. */
  private readToClose(text: string): string {
    const at = text.indexOf(CLOSE);
    const end = at >= 0 ? at : text.length - partialClose(text);
    this.pass(text.slice(0, end));
    if (at < 0) {
      this.held = text.slice(end);
      return "";
    }
    if (this.state === "unsure") {
      const isInCode = this.seen.split("`").length % 2 === 0;
      if (isInCode || this.seen.includes(OPEN)) return text.slice(at);
      if (this.seen) this.emit({ type: "reclassify" });
    }
    this.state = "closed";
    return text.slice(at + CLOSE.length);
  }

  private pass(piece: string): void {
    const isThought = this.state === "thinking";
    const text = isThought && !this.seen ? piece.trimStart() : piece;
    if (!text) return;
    this.seen += text;
    this.emit({ type: isThought ? "reasoning" : "text", text });
  }
}
