import type { PageState } from "@/lib/publish/page-state";
import { button, el, setChildren } from "./dom";
import { markdownIn } from "./markdown";
import { t } from "./phrases";
import type { Session } from "./session";
import { type TurnView, turnView } from "./turn-view";

/** Within this of the end, the view follows a growing reply. */
const NEAR_END_PX = 40;

export function transcript(session: Session, send: (text: string) => void) {
  const greeting = el("div", { class: "reply", "data-testid": "greeting" });
  const showGreeting = markdownIn(greeting);
  const starters = el("fieldset", { class: "starters", "aria-label": t.starters });
  const elsewhere = el("p", { class: "note", role: "status" }, t.elsewhere);
  const column = el("div", { class: "column" });
  const element = el("section", { class: "transcript", tabindex: "0", "aria-label": t.conversation }, column);
  let views = new Map<unknown, TurnView>();
  let offered = "";

  function offer(texts: string[]): void {
    if (offered === JSON.stringify(texts)) return;
    offered = JSON.stringify(texts);
    starters.replaceChildren(...texts.map((text) => button({ dir: "auto" }, () => send(text), text)));
  }

  function draw(state: PageState): void {
    const { pending } = session;
    const isAtEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PX;
    const isNew = pending !== undefined && !views.has(pending);
    const turns = pending ? [...state.turns, pending] : state.turns;
    views = new Map(
      turns.map((turn) => {
        const key = "at" in turn ? `${turn.number} ${turn.at}` : turn;
        const view = views.get(key) ?? turnView(turn.question, (rated, thumb) => session.rate(rated, thumb));
        view.show(turn);
        return [key, view];
      }),
    );
    showGreeting(state.greeting);
    offer(state.starters);
    const isWaiting = state.isAnswering && !pending;
    setChildren(column, [
      ...(state.greeting ? [greeting] : []),
      ...[...views.values()].map((view) => view.element),
      ...(isWaiting ? [elsewhere] : turns.length === 0 && state.starters.length > 0 ? [starters] : []),
    ]);
    if (turns.length > 0 && (isAtEnd || isNew)) element.scrollTop = element.scrollHeight;
  }

  return { element, draw };
}
