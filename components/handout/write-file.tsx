import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { fontsUsedIn, standaloneStyles } from "@/components/chat/save-html/styles";
import { highlighter } from "@/components/markdown/code-block";
import { draw } from "@/components/markdown/diagram/draw";
import type { Drawing } from "@/components/markdown/diagram/drawing";
import { FencesContext } from "@/components/markdown/fences-context";
import { typesetter } from "@/components/markdown/formula-view";
import type { Handout } from "@/lib/classroom/handout/types";
import { languageTag } from "@/lib/client/appearance";
import { LocaleContext } from "@/lib/client/locale";
import { tag } from "@/lib/lab/report-markup";
import type { Locale } from "@/lib/text/locale";
import { Sheet } from "./sheet";

/** The file has no script and loads nothing. This has the browser see to it. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/** By the renderer of the replies on screen, once its diagrams, formulas and colours have loaded. */
async function drawSheet(handout: Handout, locale: Locale): Promise<{ body: string; fonts: Set<string> }> {
  // In the page, since only there do the styles tell which fonts a formula uses.
  const host = document.body.appendChild(Object.assign(document.createElement("div"), { hidden: true }));
  const root = createRoot(host);
  const render = (drawings: ReadonlyMap<string, Drawing>): void =>
    flushSync(() =>
      root.render(
        <LocaleContext value={locale}>
          <FencesContext value={{ drawings }}>
            <Sheet handout={handout} />
          </FencesContext>
        </LocaleContext>,
      ),
    );
  try {
    render(new Map());
    const sources = Array.from(
      host.querySelectorAll<HTMLElement>("[data-undrawn]"),
      (box) => box.dataset.undrawn ?? "",
    );
    const [drawings] = await Promise.all([
      Promise.all(sources.map(async (source) => [source, await draw(source)] as const)),
      host.querySelector(".markdown-code") && highlighter.load(),
      host.querySelector(".markdown-tex") && typesetter.load(),
    ]);
    render(new Map(drawings));
    const copy = host.cloneNode(true) as HTMLElement;
    for (const button of copy.querySelectorAll("button")) button.remove();
    return { body: copy.innerHTML, fonts: new Set(fontsUsedIn(host)) };
  } finally {
    root.unmount();
    host.remove();
  }
}

/** Always light, like paper. `nonce` is for a copy that is shown inside this page, and so is under its policy too. */
export async function writeFile(handout: Handout, title: string, locale: Locale, nonce?: string): Promise<string> {
  const { body, fonts } = await drawSheet(handout, locale);
  return `<!doctype html>
<html lang="${languageTag(locale)}" data-theme="light">
<head>
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="${POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
${tag("title", title).markup}
<style${nonce ? ` nonce="${nonce}"` : ""}>${await standaloneStyles(fonts)}</style>
</head>
<body>${body}</body>
</html>
`;
}

/** Opens the browser's print dialog on the handout alone. The frame stays, since not every browser waits for it. */
export async function printFile(handout: Handout, title: string, locale: Locale): Promise<void> {
  const nonce = document.querySelector<HTMLElement>("script[nonce]")?.nonce;
  const srcdoc = await writeFile(handout, title, locale, nonce);
  document.getElementById("handout-frame")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { id: "handout-frame", srcdoc, inert: true });
  frame.setAttribute("sandbox", "allow-same-origin allow-modals");
  frame.style.cssText = "position:fixed;top:0;width:0;height:0;border:0";
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve, { once: true }));
  await frame.contentDocument?.fonts.ready;
  frame.contentWindow?.addEventListener("afterprint", () => setTimeout(() => frame.remove(), 60_000));
  frame.contentWindow?.print();
}
