// biome-ignore-all lint/performance/useDomNodeTextContent: only innerText knows where lines break.
const FORMULA = "[data-tex]";

function formulaAround(node: Node): Element | null | undefined {
  return (node instanceof Element ? node : node.parentElement)?.closest(FORMULA);
}

/**
 * Copies each selected formula as it was written. Left alone, the browser copies its glyphs twice: those drawn, and
 * those for screen readers. KaTeX's own copy-tex would run the paragraphs around it together.
 */
export function copyFormulas(event: ClipboardEvent): void {
  const selection = getSelection();
  if (event.defaultPrevented || !event.clipboardData || !selection || selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const [first, last] = [formulaAround(range.startContainer), formulaAround(range.endContainer)];
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  const copy = document.createElement("div");
  copy.append(range.cloneContents());
  const formulas = copy.querySelectorAll<HTMLElement>(FORMULA);
  if (formulas.length === 0) return;
  for (const formula of formulas) formula.innerText = formula.dataset.tex ?? "";
  // Only an element that is laid out gives its text with the line breaks.
  document.body.append(copy);
  event.clipboardData.setData("text/plain", copy.innerText);
  event.clipboardData.setData("text/html", copy.innerHTML);
  copy.remove();
  event.preventDefault();
}
