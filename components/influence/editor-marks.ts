import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import { type EditorMarks, useEditorLink } from "./editor-link";

const setMarks = StateEffect.define<EditorMarks | undefined>();
const TRACED = Decoration.line({ attributes: { "data-why": "traced" } });
const LIT = Decoration.line({ attributes: { "data-why": "lit" } });

const decorations = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, changes, newDoc }) {
    const effect = effects.find((each) => each.is(setMarks));
    if (!effect) return old.map(changes);
    const { traced = [], lit }: Partial<EditorMarks> = effect.value ?? {};
    const lines = [...new Set(lit ? [...traced, lit] : traced)].filter((line) => line <= newDoc.lines);
    return Decoration.set(
      lines.map((line) => (line === lit ? LIT : TRACED).range(newDoc.line(line).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

const follower = ViewPlugin.define((view) => {
  let revealed: string | undefined;
  let frame = 0;
  const show = (): void => {
    const { marks } = useEditorLink.getState();
    const { doc } = view.state;
    const effects: StateEffect<unknown>[] = [setMarks.of(marks)];
    if (marks?.reveal && marks.reveal !== revealed && marks.lit && marks.lit <= doc.lines)
      effects.push(EditorView.scrollIntoView(doc.line(marks.lit).from, { y: "nearest", yMargin: 72 }));
    revealed = marks?.reveal;
    view.dispatch({ effects });
  };
  // In the next frame, since the marks can change in the middle of the editor's own update.
  const showSoon = (): void => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(show);
  };
  const unsubscribe = useEditorLink.subscribe((now, before) => now.marks !== before.marks && showSoon());
  if (useEditorLink.getState().marks) showSoon();
  return {
    update({ transactions, state }) {
      if (transactions.some((each) => each.isUserEvent("select")))
        useEditorLink.getState().marks?.onPoint(state.doc.lineAt(state.selection.main.head).number, true);
    },
    destroy() {
      unsubscribe();
      cancelAnimationFrame(frame);
    },
  };
});

const pointer = EditorView.domEventObservers({
  pointermove({ target, pointerType }, view) {
    const { marks } = useEditorLink.getState();
    if (!marks || pointerType === "touch") return;
    const line = target instanceof Element && target.closest(".cm-line");
    marks.onPoint(line ? view.state.doc.lineAt(view.posAtDOM(line)).number : null);
  },
  pointerleave: () => useEditorLink.getState().marks?.onPoint(null),
});

// A traced line has a dot, and the lit one a bar, so that neither rests on colour.
const look = EditorView.theme({
  ".cm-line[data-why]": { position: "relative", transition: "background-color 150ms" },
  ".cm-line[data-why]::before": { content: '""', position: "absolute", background: "var(--system)" },
  ".cm-line[data-why=traced]::before": {
    left: "10px",
    top: "0.72em",
    width: "5px",
    height: "5px",
    borderRadius: "50%",
  },
  ".cm-line[data-why=lit]::before": { inset: "0 auto 0 0", width: "3px" },
  ".cm-line[data-why=lit]": { backgroundColor: "color-mix(in srgb, var(--system) 13%, transparent)" },
});

/** Shows the lines that "Why this?" found, and tells it where the pointer and the cursor are. */
export const whyMarks: Extension = [decorations, follower, pointer, look];
