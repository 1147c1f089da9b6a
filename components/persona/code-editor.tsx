import { EditorView } from "@codemirror/view";
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";
import { useEditorLink } from "@/components/influence/editor-link";
import { whyMarks } from "@/components/influence/editor-marks";
import { type RuleMark, ruleGutter, setRuleMarks } from "@/components/rules/gutter";
import { goToLine, markdownEditing, replaceText } from "./markdown-editing";
import { pictureFold } from "./picture-fold";

export interface EditorHandle {
  /** Lines count from 1. */
  goToLine(line: number): void;
}

interface CodeEditorProps {
  personaId: string;
  value: string;
  label: string;
  marks?: readonly RuleMark[];
  ref?: Ref<EditorHandle>;
  onChange(value: string): void;
  onSave?(): void;
}

export function CodeEditor({ personaId, value, label, marks, ref, onChange, onSave }: CodeEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const save = useEffectEvent(() => onSave?.());
  const initialText = useEffectEvent(() => value);

  useEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      doc: initialText(),
      extensions: [
        markdownEditing(
          label,
          (text) => changed(text),
          () => save(),
        ),
        pictureFold,
        whyMarks,
        ruleGutter,
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label]);

  useEffect(() => {
    if (view.current) replaceText(view.current, value);
  }, [value]);

  // A new label makes a new view.
  useEffect(() => {
    if (marks && label) view.current?.dispatch({ effects: setRuleMarks.of(marks) });
  }, [marks, label]);

  useEffect(() => {
    useEditorLink.setState({ editor: { personaId, text: value } });
    return () => useEditorLink.setState({ editor: undefined });
  }, [personaId, value]);

  useImperativeHandle(ref, () => ({ goToLine: (line) => goToLine(view.current, line) }));

  return <div ref={host} className="min-h-32 flex-1 basis-0 overflow-hidden" />;
}
