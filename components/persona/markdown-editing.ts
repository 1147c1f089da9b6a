import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { documentLook } from "./document-look";

const fromOutside = Annotation.define<boolean>();

/**
 * Several lines that arrive as typing, from a phone's clipboard strip or a text expander. Left to the browser, they can
 * cost a long text a line break far from the caret.
 */
const typedLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    if (inputType !== "insertText" || !cancelable || !data || data.length < 2 || !data.includes("\n")) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** What the editors of personas and of lessons share. `onChange` does not hear of `replaceText`. */
export function markdownEditing(label: string, onChange: (text: string) => void, onSave: () => void): Extension {
  const save = (): boolean => {
    onSave();
    return true;
  };
  return [
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((change) => change.annotation(fromOutside))) onChange(state.doc.toString());
    }),
    typedLines,
    history(),
    keymap.of([{ key: "Mod-s", run: save }, ...defaultKeymap, ...historyKeymap]),
    markdownLanguage,
    documentLook,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.cspNonce.of(document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce ?? ""),
  ];
}

/** Replaces only what differs, so that the cursor and the scroll position stay. */
export function replaceText(view: EditorView, next: string): void {
  const current = view.state.doc.toString();
  if (current === next) return;
  const shorter = Math.min(current.length, next.length);
  let from = 0;
  while (from < shorter && current[from] === next[from]) from++;
  let tail = 0;
  while (tail < shorter - from && current.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const changes = { from, to: current.length - tail, insert: next.slice(from, next.length - tail) };
  view.dispatch({ changes, annotations: fromOutside.of(true) });
}

/** Lines count from 1. */
export function showLine(view: EditorView | null, line: number): void {
  const doc = view?.state.doc;
  const anchor = doc?.line(Math.min(line, doc.lines)).from ?? 0;
  view?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "start" }) });
}

export function goToLine(view: EditorView | null, line: number): void {
  showLine(view, line);
  view?.focus();
}
