import { useSearchParams } from "next/navigation";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { LineNotes } from "@/components/persona/line-notes";
import { Button } from "@/components/ui/button";
import { type StepKind, sampleStep } from "@/lib/classroom/own-lessons/samples";
import { useLocale, useText } from "@/lib/client/locale";
import { toast, toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { lessonEditorText } from "@/lib/client/translations/lesson-editor";
import { useDebounced } from "@/lib/client/use-debounced";
import { inLocale, type Locale } from "@/lib/text/locale";
import { readLessonDraft } from "./drafts";
import { FileNotices } from "./file-notices";
import { InsertMenu } from "./insert-menu";
import { Preview } from "./preview";
import { readDraft, stepAt } from "./reading";
import { SourceEditor, type SourceHandle } from "./source-editor";
import type { Editing } from "./use-editing";

const REST_MS = 200;

interface PanesProps {
  id: string;
  language: Locale;
  editing: Editing;
  twin: Editing;
  onDeleteTwin(): unknown;
}

/** The text beside its preview. A narrow screen shows one at a time. */
export function Panes({ id, language, editing, twin, onDeleteTwin }: PanesProps): ReactNode {
  const t = useText(lessonEditorText);
  const { save: saveLabel } = useText(commonText);
  const locale = useLocale();
  const editor = useRef<SourceHandle>(null);
  const [isPreviewing, setPreviewing] = useState(false);
  const rested = useDebounced(editing.source, REST_MS);
  const reading = useMemo(() => readDraft(rested), [rested]);
  const faults = useMemo(
    () => reading.faults.map(({ line, text }) => ({ line, message: inLocale(text, locale) })),
    [reading, locale],
  );
  const asked = Number(useSearchParams().get("step"));
  const [caret, setCaret] = useState(reading.starts[asked - 1] ?? 1);
  // The caret's line means another step in a text that has yet to be read.
  const [index, setIndex] = useState(stepAt(reading, caret));
  if (rested === editing.source && index !== stepAt(reading, caret)) setIndex(stepAt(reading, caret));

  const showText = (): void => flushSync(() => setPreviewing(false));
  const insert = (kind: StepKind): void => {
    showText();
    const now = readDraft(editing.source);
    editor.current?.insertStep(sampleStep(kind, language), now.starts[stepAt(now, caret) + 1]);
  };
  const save = async (): Promise<void> => {
    const [fault] = readDraft(readLessonDraft(editing.name)?.source ?? editing.source).faults;
    if (!fault) return editing.save().catch(toastError);
    toast(t.mendFirst);
    showText();
    editor.current?.goToLine(fault.line);
  };

  return (
    <div className="grid min-h-0 flex-1 grid-cols-1 grid-rows-[auto_minmax(0,1fr)] lg:grid-cols-[minmax(0,5fr)_minmax(0,6fr)]">
      <div className="flex h-11 items-center gap-2 border-b px-3 lg:border-r">
        <InsertMenu onInsert={insert} />
        <Button
          small
          look="quiet"
          className="lg:hidden"
          aria-pressed={isPreviewing}
          onClick={() => setPreviewing(!isPreviewing)}
        >
          {t.preview}
        </Button>
        <p role="status" className="ml-auto truncate text-muted text-xs">
          {editing.draft ? t.notSaved : t.saved}
        </p>
        <Button small look="primary" disabled={!editing.draft || editing.isConflict} onClick={save}>
          {saveLabel}
        </Button>
      </div>
      <div className={`row-start-2 flex min-h-0 flex-col lg:border-r ${isPreviewing ? "max-lg:hidden" : ""}`}>
        <SourceEditor
          ref={editor}
          value={editing.source}
          faults={faults}
          firstLine={caret}
          onChange={editing.type}
          onCaret={setCaret}
          onSave={save}
        />
        {faults.length > 0 && (
          <section
            aria-label={t.faults(faults.length)}
            className="max-h-[28%] shrink-0 overflow-y-auto border-t px-4 py-2"
          >
            <p role="status" className="font-medium text-danger">
              {t.faults(faults.length)}
            </p>
            <LineNotes notes={reading.faults} onJump={(line) => editor.current?.goToLine(line)} />
          </section>
        )}
        <FileNotices id={id} editing={editing} reading={reading} twin={twin} onDeleteTwin={onDeleteTwin} />
      </div>
      <Preview
        id={id}
        reading={reading}
        index={index}
        className={`flex lg:col-start-2 lg:row-span-2 lg:row-start-1 ${isPreviewing ? "" : "max-lg:hidden"}`}
        onStep={(to) => editor.current?.showLine(reading.starts[to] ?? 1)}
      />
    </div>
  );
}
