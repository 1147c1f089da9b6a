import { button } from "./dom";
import { t } from "./phrases";

const SHOWN_MS = 2000;

async function copy(source: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Plain HTTP has no clipboard.
    getSelection()?.selectAllChildren(source);
    const isCopied = document.execCommand("copy");
    if (isCopied) getSelection()?.removeAllRanges();
    return isCopied;
  }
}

export function copyButton(source: HTMLElement): HTMLButtonElement {
  async function press(): Promise<void> {
    own.textContent = (await copy(source)) ? t.copied : t.notCopied;
    setTimeout(() => own.replaceChildren(t.copy), SHOWN_MS);
  }
  const own = button({ class: "quiet", "aria-live": "polite" }, press, t.copy);
  return own;
}
