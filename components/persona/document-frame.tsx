import { EditorView } from "@codemirror/view";
import { type CSSProperties, type ReactNode, useEffect, useMemo, useRef } from "react";
import { useText } from "@/lib/client/locale";
import { editorText } from "@/lib/client/translations/editor";
import { setSavedLines } from "./document-look";

interface FrameProps {
  saved: string;
  source: string;
  /** A `CodeEditor`. */
  children: ReactNode;
}

/** Has the editor inside it mark the unsaved lines, and show one that was changed from elsewhere. */
export function DocumentFrame({ saved, source, children }: FrameProps): ReactNode {
  const t = useText(editorText);
  const frame = useRef<HTMLDivElement>(null);
  const savedLines = useMemo(() => new Set(saved.split("\n")), [saved]);
  const before = useRef(saved);

  // A new label makes a new view.
  useEffect(() => {
    if (frame.current && t.editor)
      EditorView.findFromDOM(frame.current)?.dispatch({ effects: setSavedLines.of(savedLines) });
  }, [savedLines, t.editor]);

  useEffect(() => {
    const view = frame.current && EditorView.findFromDOM(frame.current);
    const earlier = before.current;
    before.current = source;
    if (!view || view.hasFocus) return;
    const known = new Set(earlier.split("\n"));
    const { doc } = view.state;
    const index = [...doc.iterLines()].findIndex((line) => line.trim() && !known.has(line) && !savedLines.has(line));
    if (index >= 0) view.dispatch({ effects: EditorView.scrollIntoView(doc.line(index + 1).from, { yMargin: 64 }) });
  }, [source, savedLines]);

  const caption = { "--settings-caption": JSON.stringify(t.settingsBlock) } as CSSProperties;
  return (
    <div ref={frame} style={caption} className="flex min-h-32 flex-1 basis-0 flex-col">
      {children}
    </div>
  );
}
