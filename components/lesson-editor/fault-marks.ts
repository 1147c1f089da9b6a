import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

export interface Fault {
  line: number;
  message: string;
}

export const setFaults = StateEffect.define<readonly Fault[]>();

class Message extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Message): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("div"), { className: "cm-fault-message", textContent: this.text });
  }
}

function marksOf(doc: Text, faults: readonly Fault[]): DecorationSet {
  const marks = faults.flatMap(({ line, message }) => {
    const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const below = Decoration.widget({ widget: new Message(message), block: true, side: 1 });
    return [Decoration.line({ class: "cm-fault" }).range(from), below.range(to)];
  });
  return Decoration.set(marks, true);
}

const field = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const faults = effects.find((effect) => effect.is(setFaults))?.value;
    return faults ? marksOf(newDoc, faults) : marks.map(changes);
  },
  provide: (marks) => EditorView.decorations.from(marks),
});

const TINT = {
  backgroundColor: "color-mix(in srgb, var(--danger) 8%, transparent)",
  boxShadow: "inset 3px 0 var(--danger)",
};

/** Tints each faulty line, and says under it what is wrong. */
export const faultMarks: Extension = [
  field,
  EditorView.theme({
    ".cm-line.cm-fault.cm-fault": TINT,
    ".cm-fault-message": {
      ...TINT,
      padding: "0 24px 4px",
      color: "var(--danger)",
      fontSize: "13px",
      whiteSpace: "normal",
    },
  }),
];
