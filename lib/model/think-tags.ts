import type { ModelEvent } from "./types";

const OPEN = "<think>";
const CLOSE = "</think>";

/** How many characters at the end of the text could be the start of the closing tag. */
function partialClose(text: string): number {
  const at = text.lastIndexOf("<");
  return at >= 0 && CLOSE.startsWith(text.slice(at)) ? text.length - at : 0;
}

/** How much of the line before a tag is looked at, and how many spaces after it are waited out. */
const NEARBY = 40;
const QUOTES: Record<string, string> = {
  '"': '"',
  "'": "'",
  "“": "”",
  "‘": "’",
  "「": "」",
  "(": ")",
  "（": "）",
  "*": "*",
  "`": "`",
};

/**
 * Whether a closing tag is a word of a sentence: in quotes, or after a space inside a line that goes on.
 * Undefined until enough of what follows has come.
 */
function isMention(before: string, after: string, isLast: boolean): boolean | undefined {
  const quote = QUOTES[before.at(-1) ?? ""];
  if (!quote && !/\S[ \t]+$/.test(before.slice(-NEARBY))) return false;
  const next = after.slice(0, NEARBY);
  if (!next || (!quote && next.length < NEARBY && /^[ \t]+$/.test(next))) return isLast || undefined;
  return quote ? next.startsWith(quote) : /^([ \t]+\S|[.,;:!?)，。；：！？、）])/.test(next);
}

/** Separates reasoning from the answer for servers that leave `<think>` tags in the content. */
export class ThinkTags {
  /** `unsure` is text that a closing tag may yet reveal as reasoning, as some templates write the opener themselves. */
  private state: "start" | "thinking" | "unsure" | "closed" | "answer" = "start";
  private held = "";
  private seen = "";
  private isInCode = false;
  /** The opener had a line to itself, so the real closing tag will not stand inside a sentence either. */
  private opensLine = false;

  constructor(private readonly emit: (event: ModelEvent) => void) {}

  /** The server separates reasoning itself, so any tag in the content is part of the answer. */
  disable(): void {
    if (this.state === "start" || this.state === "unsure") this.state = "answer";
  }

  push(piece: string, isLast = false): void {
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
    if (this.state === "thinking" || this.state === "unsure") text = this.readToClose(text, isLast);
    if (this.state === "closed") text = text.trimStart();
    if (!text) return;
    this.state = "answer";
    this.emit({ type: "text", text });
  }

  /** A reply that ended normally inside an open tag has no other answer, so that text becomes the answer. */
  end(normally: boolean): void {
    if (this.state === "unsure" || this.state === "thinking") this.push("", true);
    this.pass(this.held);
    this.held = "";
    if (normally && this.state === "thinking" && this.seen) this.emit({ type: "text", text: this.seen.trimEnd() });
  }

  /** Returns what follows the closing tag. */
  private readToClose(piece: string, isLast: boolean): string {
    for (let text = piece; ; ) {
      const at = text.indexOf(CLOSE);
      const end = at >= 0 ? at : text.length - partialClose(text);
      this.pass(text.slice(0, end));
      const after = text.slice(end + CLOSE.length);
      if (at >= 0 && this.state === "unsure" && this.seen.includes(OPEN)) return text.slice(at);
      const isText = at < 0 ? undefined : this.isText(after, isLast);
      if (isText === undefined) {
        this.held = text.slice(end);
        return "";
      }
      if (!isText) {
        if (this.state === "unsure" && this.seen) this.emit({ type: "reclassify" });
        this.state = "closed";
        return after;
      }
      this.pass(CLOSE);
      text = after;
    }
  }

  private isText(after: string, isLast: boolean): boolean | undefined {
    if (this.state === "unsure") return this.isInCode || isMention(this.seen, after, isLast);
    return this.opensLine && !isLast && isMention(this.seen, after, false);
  }

  private pass(piece: string): void {
    const isThought = this.state === "thinking";
    const text = isThought && !this.seen ? piece.trimStart() : piece;
    if (text !== piece && piece.slice(0, piece.length - text.length).includes("\n")) this.opensLine = true;
    if (!text) return;
    this.seen += text;
    if (text.includes("`") && text.split("`").length % 2 === 0) this.isInCode = !this.isInCode;
    this.emit({ type: isThought ? "reasoning" : "text", text });
  }
}
