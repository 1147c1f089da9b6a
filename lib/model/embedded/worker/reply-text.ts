/** No character is longer than four bytes, so a longer run of broken text will not mend. */
const MAX_PENDING_TOKENS = 8;
const CONTEXT_TOKENS = 4;

/** Turns tokens into text, holding back half a character and anything that may become a stop string. */
export class ReplyText<Token> {
  stopped = false;
  private pending: Token[] = [];
  private previous: Token[] = [];
  private held = "";
  private readonly stops: string[];

  constructor(
    private readonly detokenize: (tokens: Token[], previous: Token[]) => string,
    stops: string[],
  ) {
    this.stops = stops.filter(Boolean);
  }

  /** Returns the text that is now safe to send. */
  push(token: Token): string {
    this.pending.push(token);
    const piece = this.detokenize(this.pending, this.previous);
    if (piece.endsWith("\uFFFD") && this.pending.length < MAX_PENDING_TOKENS) return "";
    this.previous = [...this.previous, ...this.pending].slice(-CONTEXT_TOKENS);
    this.pending = [];

    const text = this.held + piece;
    const hits = this.stops.map((stop) => text.indexOf(stop)).filter((index) => index >= 0);
    this.stopped = hits.length > 0;
    const end = this.stopped ? Math.min(...hits) : this.possibleStop(text);
    this.held = this.stopped ? "" : text.slice(end);
    return text.slice(0, end);
  }

  /** What was held back when the reply ended, less a character that the limit cut in half. */
  rest(): string {
    return this.held + this.detokenize(this.pending, this.previous).replace(/\uFFFD+$/, "");
  }

  private possibleStop(text: string): number {
    let start = 0;
    while (start < text.length && !this.stops.some((stop) => stop.startsWith(text.slice(start)))) start++;
    return start;
  }
}
