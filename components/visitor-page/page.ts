import type { PageState } from "@/lib/publish/page-state";
import { MAX_VISITOR_TEXT } from "@/lib/publish/types";
import { composer } from "./composer";
import { confirmed } from "./confirm";
import { button, el, iconButton, setChildren } from "./dom";
import { face } from "./face";
import { ESCAPE, OPENED, READY } from "./frame-words";
import { PLUS } from "./icons";
import { t } from "./phrases";
import { type Notice, Session } from "./session";
import { changed } from "./storage";
import { transcript } from "./transcript";

const isFramed = parent !== window;
const announcer = el("p", { class: "unseen", "aria-live": "polite" });
const session = new Session({
  draw,
  giveBack: (text) => writing.giveBack(text),
  announce: (text) => announcer.replaceChildren(text),
});
const writing = composer(send, () => session.pending?.stop.abort());
const reading = transcript(session, (starter) => send(starter) && writing.focus());

const [portrait, name] = [el("span"), el("h1", { dir: "auto" })];
const resetButton = iconButton(t.newConversation, PLUS, async () => {
  if (!(await confirmed(t.newConversation, t.confirmNew, t.start, "primary"))) return;
  await session.reset();
  writing.focus();
});
const eraseButton = button(
  { class: "link" },
  async () => (await confirmed(t.erase, t.confirmErase, t.delete, "danger")) && session.erase(),
  t.erase,
);
const header = el("header", {}, el("div", { class: "column" }, portrait, name, resetButton));
const notices = el("div", { role: "alert" });
const [privacy, smallPrint] = [document.createTextNode(""), el("p", { class: "note" })];
const footer = el("footer", { class: "column" });
const main = el("main");
let shownNotice: Notice | undefined;
let shownFace = "";

// The server's own page for an address that is not available.
const refusal = document.querySelector("main");
session.gone = refusal?.querySelector("p")?.textContent;

function send(typed: string): boolean {
  const text = typed.trim();
  if (!text || session.pending || session.state?.isAnswering) return false;
  if (text.length > MAX_VISITOR_TEXT) session.tell({ text: t.tooLong(text.length), isError: true });
  else void session.send(text);
  return text.length <= MAX_VISITOR_TEXT;
}

function noticeView({ text, isError, again }: Notice): HTMLElement {
  const retry =
    again && button({ class: "outlined" }, again === "send" ? writing.submit : () => session.load(), t.retry);
  return el("div", { class: isError ? "notice error" : "notice" }, el("p", {}, text), retry);
}

function drawChat(state: PageState): void {
  const isSending = Boolean(session.pending);
  const isFirst = !header.isConnected;
  if (shownFace !== state.name + state.avatar) portrait.replaceChildren(face(state.name, state.avatar));
  shownFace = state.name + state.avatar;
  name.textContent = state.name;
  resetButton.disabled = isSending || state.isAnswering || state.turns.length === 0;
  privacy.data = `${t.privacy(state.retentionDays)} `;
  setChildren(smallPrint, [privacy, eraseButton]);
  setChildren(footer, [notices, writing.element, smallPrint]);
  setChildren(main, [header, reading.element, footer]);
  writing.draw(isSending, state.isAnswering);
  if (isFirst) writing.fit();
  reading.draw(state);
  if (isFirst && (!isFramed || document.hasFocus())) writing.focus();
}

function draw(): void {
  const { state, gone } = session;
  const notice = session.notice?.text === gone ? undefined : session.notice;
  if (notice !== shownNotice) setChildren(notices, notice ? [noticeView(notice)] : []);
  shownNotice = notice;
  eraseButton.disabled = Boolean(session.pending);
  main.className = gone || !state ? "plain" : "chat";
  document.title = gone ? t.notAvailable : (state?.name ?? document.title);
  // Whoever wrote before it was unpublished can still delete that.
  const wayOut = changed.read() ? [notices, eraseButton] : [];
  if (gone) setChildren(main, [el("h1", {}, t.notAvailable), el("p", {}, gone), ...wayOut]);
  else if (state) drawChat(state);
  else setChildren(main, [notice ? notices : el("p", {}, t.loading)]);
}

addEventListener("storage", ({ key }) => key === changed.key && session.load());
document.addEventListener("visibilitychange", () => document.hidden || session.load());
addEventListener("online", () => session.load());
for (const leaving of ["beforeunload", "pagehide"]) {
  addEventListener(leaving, () => {
    session.isLeaving = true;
  });
}

if (isFramed) {
  document.body.classList.add("framed");
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector("dialog[open]")) parent.postMessage(ESCAPE, "*");
  });
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data !== OPENED) return;
    writing.fit();
    writing.focus();
    void session.load();
  });
  parent.postMessage(READY, "*");
}

refusal?.remove();
document.body.append(main, announcer);
draw();
if (!refusal) void session.load();
