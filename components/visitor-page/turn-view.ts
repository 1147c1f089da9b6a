import type { VisitorTurn } from "@/lib/publish/types";
import { el, iconButton } from "./dom";
import { THUMB_DOWN, THUMB_UP } from "./icons";
import { markdownIn } from "./markdown";
import { t } from "./phrases";
import type { Pending } from "./session";

export interface TurnView {
  element: HTMLElement;
  show(turn: VisitorTurn | Pending): void;
}

function noteOn(turn: VisitorTurn | Pending): string {
  if (turn.isReplaced) return t.replaced;
  if ("stop" in turn) {
    if (turn.reply) return "";
    const wait = turn.place ? t.queued(turn.place) : t.waiting;
    return turn.isGuarded ? `${wait} ${t.guarded}` : wait;
  }
  if (turn.outcome === "stopped") return t.stopped;
  if (turn.outcome === "length") return t.cut;
  if (turn.outcome !== "stop") return t.unfinished;
  return turn.reply.trim() ? "" : t.empty;
}

/** A question with its reply, under way or stored. */
export function turnView(question: string, rate: (turn: VisitorTurn, thumb: 1 | -1) => unknown): TurnView {
  let stored: VisitorTurn | undefined;
  const reply = el("div", { class: "reply", "data-testid": "reply-text" });
  const showReply = markdownIn(reply);
  const note = el("p", { class: "note", role: "status" });
  const up = iconButton(t.good, THUMB_UP, () => stored && rate(stored, 1));
  const down = iconButton(t.bad, THUMB_DOWN, () => stored && rate(stored, -1));
  const thumbs = el("div", { class: "thumbs" }, up, down);
  const asked = el("p", { class: "question", dir: "auto", "data-testid": "question-text" }, question);
  return {
    element: el("article", {}, asked, reply, note, thumbs),
    show(turn) {
      stored = "stop" in turn ? undefined : turn;
      showReply(turn.reply);
      reply.classList.toggle("replaced", turn.isReplaced);
      const words = noteOn(turn);
      if (note.textContent !== words) note.textContent = words;
      thumbs.hidden = !stored;
      up.setAttribute("aria-pressed", String(stored?.thumb === 1));
      down.setAttribute("aria-pressed", String(stored?.thumb === -1));
    },
  };
}
