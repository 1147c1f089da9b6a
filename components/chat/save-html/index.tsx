import "./saved.css";
import type { ReactNode } from "react";
import { flushSync } from "react-dom";
import { createRoot, type Root } from "react-dom/client";
import { highlighter } from "@/components/markdown/code-block";
import { draw } from "@/components/markdown/diagram/draw";
import type { Drawing } from "@/components/markdown/diagram/drawing";
import { FencesContext } from "@/components/markdown/fences-context";
import { typesetter } from "@/components/markdown/formula-view";
import { pathTo } from "@/lib/chat/tree";
import type { Chat, Message } from "@/lib/chat/types";
import { loadThread, useChats } from "@/lib/client/chat/store";
import { download } from "@/lib/client/download";
import { LocaleContext, withPhrases } from "@/lib/client/locale";
import { parseLocale } from "@/lib/text/locale";
import { fontsUsedIn, standaloneStyles } from "./styles";
import { SavedHeader, SavedMessage } from "./views";

/** Messages are drawn this many at a time, so that a long chat does not hold the page. */
const BATCH = 10;
/** The file has no script and loads nothing. This has the browser see to it. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/** Unlike a timer, this is not slowed down in a tab that the user has left. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Draws `content` in `host` as it looks once its diagrams, formulas and colours have loaded. */
async function drawWhole(root: Root, host: HTMLElement, content: ReactNode): Promise<void> {
  const render = (drawings: ReadonlyMap<string, Drawing>): void =>
    flushSync(() =>
      root.render(
        <LocaleContext value={parseLocale(document.documentElement.lang)}>
          <FencesContext value={{ drawings }}>{content}</FencesContext>
        </LocaleContext>,
      ),
    );
  render(new Map());
  const sources = Array.from(host.querySelectorAll<HTMLElement>("[data-undrawn]"), (box) => box.dataset.undrawn ?? "");
  const [drawings] = await Promise.all([
    Promise.all(sources.map(async (source) => [source, await draw(source)] as const)),
    host.querySelector(".markdown-code") && highlighter.load(),
    host.querySelector(".markdown-tex") && typesetter.load(),
    nextTask(),
  ]);
  render(new Map(drawings));
}

/** Without the buttons, and with footnotes that lead back by plain links. */
function staticMarkup(host: HTMLElement): string {
  const copy = host.cloneNode(true) as HTMLElement;
  for (const button of copy.querySelectorAll("button")) button.remove();
  const seen = new Set<string>();
  for (const mention of copy.querySelectorAll<HTMLAnchorElement>("[role=doc-noteref]")) {
    const note = mention.getAttribute("href")?.slice(1) ?? "";
    if (!seen.has(note)) mention.id = `${note}-back`;
    seen.add(note);
  }
  return copy.innerHTML;
}

async function drawChat(chat: Chat, messages: readonly Message[]): Promise<{ body: string; fonts: Set<string> }> {
  const batches: ReactNode[] = [<SavedHeader key="header" chat={chat} />];
  for (let start = 0; start < messages.length; start += BATCH) {
    batches.push(messages.slice(start, start + BATCH).map((each) => <SavedMessage key={each.id} message={each} />));
  }
  // In the page, since only there do the styles tell which fonts a formula uses.
  const host = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
  const root = createRoot(host);
  const fonts = new Set<string>();
  let body = "";
  try {
    for (const batch of batches) {
      await drawWhole(root, host, batch);
      for (const font of fontsUsedIn(host)) fonts.add(font);
      body += staticMarkup(host);
    }
  } finally {
    root.unmount();
    host.remove();
  }
  return { body, fonts };
}

/** Downloads the branch on screen as one file, which has no script and needs no server. */
export async function saveAsHtml(chat: Chat): Promise<void> {
  const thread = await withPhrases(loadThread(chat.id));
  const live = useChats.getState().live[chat.id];
  const messages = pathTo(thread, chat.headId).map((message) => (message.id === live?.id ? live : message));
  const { body, fonts } = await drawChat(chat, messages);
  const title = Object.assign(document.createElement("title"), { textContent: chat.title });
  const file = `<!doctype html>
<html lang="${document.documentElement.lang}" data-theme="system">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
${title.outerHTML}
<style>${await standaloneStyles(fonts)}</style>
</head>
<body><main class="saved-chat">${body}</main></body>
</html>
`;
  download(`${chat.title}.html`, file, "text/html");
}
