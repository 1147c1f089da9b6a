import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { Annotation, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { type ReactNode, type Ref, useEffect, useEffectEvent, useImperativeHandle, useRef } from "react";
import { useEditorLink } from "@/components/influence/editor-link";
import { whyMarks } from "@/components/influence/editor-marks";
import { type RuleMark, ruleGutter, setRuleMarks } from "@/components/rules/gutter";
import { documentLook } from "./document-look";
import { pictureFold } from "./picture-fold";

const fromOutside = Annotation.define<boolean>();

function setUp(label: string): Extension {
  return [
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    markdownLanguage,
    documentLook,
    pictureFold,
    whyMarks,
    ruleGutter,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    EditorView.cspNonce.of(document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce ?? ""),
  ];
}

/** Replaces only what differs, so that the cursor and the scroll position stay. */
function replaceText(view: EditorView, next: string): void {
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
  const save = useEffectEvent(() => {
    onSave?.();
    return true;
  });
  const initialText = useEffectEvent(() => value);

  useEffect(() => {
    const saveKey = keymap.of([{ key: "Mod-s", run: () => save() }]);
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((change) => change.annotation(fromOutside))) changed(state.doc.toString());
    });
    const editor = new EditorView({
      parent: host.current ?? undefined,
      doc: initialText(),
      extensions: [saveKey, listener, setUp(label)],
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

  useImperativeHandle(ref, () => ({
    goToLine(line) {
      const doc = view.current?.state.doc;
      const anchor = doc?.line(Math.min(line, doc.lines)).from ?? 0;
      view.current?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "start" }) });
      view.current?.focus();
    },
  }));

  return <div ref={host} className="min-h-32 flex-1 basis-0 overflow-hidden" />;
}
