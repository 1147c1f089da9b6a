import { EditorView } from "@codemirror/view";
import {
  type CSSProperties,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useRef,
} from "react";
import { goToLine, markdownEditing, replaceText, showLine } from "@/components/persona/markdown-editing";
import { useText } from "@/lib/client/locale";
import { lessonEditorText } from "@/lib/client/translations/lesson-editor";
import { type Fault, faultMarks, setFaults } from "./fault-marks";

export interface SourceHandle {
  goToLine(line: number): void;
  /** Moves the caret, and leaves the focus where it is. */
  showLine(line: number): void;
  /** Puts a step above a line, or with none at the end, and selects its title. */
  insertStep(text: string, beforeLine?: number): void;
}

interface SourceProps {
  value: string;
  faults: readonly Fault[];
  firstLine: number;
  ref: Ref<SourceHandle>;
  onChange(value: string): void;
  onCaret(line: number): void;
  onSave(): void;
}

function insertStep(view: EditorView, text: string, beforeLine?: number): void {
  const { doc } = view.state;
  const from = beforeLine ? doc.line(beforeLine).from : doc.length;
  const gap = "\n\n".slice(/\n*$/.exec(doc.sliceString(Math.max(0, from - 2), from))?.[0].length);
  const start = from + gap.length;
  view.dispatch({
    changes: { from, insert: gap + text + (beforeLine ? "\n" : "") },
    selection: { anchor: start + "## ".length, head: start + text.indexOf("\n") },
    effects: EditorView.scrollIntoView(start, { y: "start", yMargin: 24 }),
  });
  view.focus();
}

export function SourceEditor({ value, faults, firstLine, ref, onChange, onCaret, onSave }: SourceProps): ReactNode {
  const t = useText(lessonEditorText);
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const moved = useEffectEvent(onCaret);
  const save = useEffectEvent(onSave);
  const opening = useEffectEvent(() => ({ doc: value, line: firstLine }));

  useEffect(() => {
    const { doc, line } = opening();
    const caret = EditorView.updateListener.of(({ selectionSet, docChanged, state }) => {
      if (selectionSet || docChanged) moved(state.doc.lineAt(state.selection.main.head).number);
    });
    const editing = markdownEditing(
      t.source,
      (text) => changed(text),
      () => save(),
    );
    const editor = new EditorView({ parent: host.current ?? undefined, doc, extensions: [editing, faultMarks, caret] });
    view.current = editor;
    if (line > 1) goToLine(editor, line);
    return () => editor.destroy();
  }, [t.source]);

  useEffect(() => {
    if (view.current) replaceText(view.current, value);
  }, [value]);

  // A new label makes a new view.
  useEffect(() => {
    if (t.source) view.current?.dispatch({ effects: setFaults.of(faults) });
  }, [faults, t.source]);

  useImperativeHandle(ref, () => ({
    goToLine: (line) => goToLine(view.current, line),
    showLine: (line) => showLine(view.current, line),
    insertStep: (text, beforeLine) => view.current && insertStep(view.current, text, beforeLine),
  }));

  const caption = { "--settings-caption": JSON.stringify(t.settingsBlock) } as CSSProperties;
  return <div ref={host} style={caption} className="min-h-32 flex-1 basis-0 overflow-hidden" />;
}
