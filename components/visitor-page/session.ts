import type { PageState } from "@/lib/publish/page-state";
import type { VisitorEvent, VisitorTurn } from "@/lib/publish/types";
import * as api from "./api";
import { t } from "./phrases";
import { changed, unanswered } from "./storage";

const POLL_MS = 1000;
/** The server stores a stopped reply once it has noticed that the page left. */
const SETTLE = { tries: 10, ms: 150 };

export interface Pending {
  question: string;
  reply: string;
  place: number;
  hasBegun?: boolean;
  isGuarded: boolean;
  isReplaced: boolean;
  stop: AbortController;
}

export interface Notice {
  text: string;
  isError?: boolean;
  /** What Retry does. */
  again?: "send" | "load";
}

interface Listener {
  draw(): void;
  /** Puts a message that got no answer back where it was typed. */
  giveBack(text: string): void;
  announce(text: string): void;
}

/** What the page shows. The server holds the conversation, so each action ends by reading it again. */
export class Session {
  state?: PageState;
  pending?: Pending;
  notice?: Notice;
  /** Why the persona is not available. */
  gone?: string;
  /** A reload breaks the request too, and what became of the message is then for the next page to find out. */
  isLeaving = false;
  private reads = 0;
  private polling?: number;

  constructor(private readonly listener: Listener) {}

  private get lastAt(): number {
    return this.state?.turns.at(-1)?.at ?? 0;
  }

  tell(notice: Notice | undefined): void {
    this.notice = notice;
    this.listener.draw();
  }

  /** A failure is shown only while there is nothing else to show. */
  async load(): Promise<void> {
    if (this.pending) return;
    const read = ++this.reads;
    clearTimeout(this.polling);
    const result = await api.readState().catch((error: unknown) => ({ error }));
    if (read !== this.reads) return;
    if (!("error" in result)) this.take(result);
    else if (result.error instanceof api.Refusal && result.error.code === "not_published")
      this.gone = result.error.message;
    else if (!this.state) this.notice = { text: api.wordsOf(result.error), isError: true, again: "load" };
    if (this.state?.isAnswering && !this.gone) this.polling = window.setTimeout(() => this.load(), POLL_MS);
    this.listener.draw();
  }

  private take(state: PageState): void {
    [this.state, this.gone] = [state, undefined];
    if (this.notice?.again === "load") this.notice = undefined;
    if (!state.isAnswering) this.settleUnanswered();
  }

  /** After a stop or a reload: the message is either in the conversation by now, or goes back to its writer. */
  private settleUnanswered(): void {
    const [, after, text] = /^(\d+) (.+)$/s.exec(unanswered.read()) ?? [];
    if (!text) return;
    unanswered.write("");
    const isKept = this.state?.turns.some(({ at, question }) => at > Number(after) && question === text);
    if (!isKept) this.listener.giveBack(text);
  }

  private hear(pending: Pending, event: VisitorEvent): void {
    // By its first event the server is answering, which other tabs should know.
    if (!pending.hasBegun) changed.write(String(Date.now()));
    pending.hasBegun = true;
    pending.place = event.type === "queue" ? event.position : 0;
    if (event.type === "text") pending.reply += event.text;
    if (event.type === "reclassify") pending.reply = "";
    if (event.type === "guarded") pending.isGuarded = true;
    if (event.type === "replaced") pending.isReplaced = true;
    if (event.type === "done") {
      this.state?.turns.push(event.turn);
      this.pending = undefined;
      unanswered.write("");
      this.listener.announce(event.turn.reply);
    }
    this.listener.draw();
  }

  async send(question: string): Promise<void> {
    const stop = new AbortController();
    const pending = { question, reply: "", place: 0, isGuarded: false, isReplaced: false, stop };
    [this.pending, this.isLeaving] = [pending, false];
    this.reads++;
    unanswered.write(`${this.lastAt} ${question}`);
    this.tell(undefined);
    try {
      await api.ask(question, stop.signal, (event) => this.hear(pending, event));
    } catch (error) {
      if (stop.signal.aborted) await this.awaitStop();
      else if (!this.isLeaving) {
        unanswered.write("");
        this.listener.giveBack(question);
        this.notice = { text: api.wordsOf(error), isError: true, again: "send" };
      }
      this.pending = undefined;
      this.listener.draw();
    }
    await this.afterChange();
  }

  private async awaitStop(): Promise<void> {
    for (let tries = 0; tries < SETTLE.tries; tries++) {
      await new Promise((resolve) => setTimeout(resolve, SETTLE.ms));
      const state = await api.readState().catch(() => undefined);
      if (!state) return this.settleUnanswered();
      if (!state.isAnswering) return this.take(state);
    }
  }

  private afterChange(): Promise<void> {
    changed.write(String(Date.now()));
    return this.load();
  }

  private async attempt(work: () => Promise<unknown>): Promise<void> {
    this.reads++;
    this.tell(undefined);
    await work().catch((error: unknown) => this.tell({ text: api.wordsOf(error), isError: true }));
    await this.afterChange();
  }

  /** The same thumb again takes it back. */
  rate(turn: VisitorTurn, pressed: 1 | -1): Promise<void> {
    const thumb = turn.thumb === pressed ? 0 : pressed;
    return this.attempt(async () => {
      await api.rate(turn, thumb);
      turn.thumb = thumb;
      this.listener.draw();
    });
  }

  reset(): Promise<void> {
    return this.attempt(api.reset);
  }

  erase(): Promise<void> {
    return this.attempt(async () => {
      const count = await api.erase();
      if (this.state) this.state.turns = [];
      this.tell({ text: t.erased(count) });
    });
  }
}
