import { type ReactNode, useMemo } from "react";
import { useLedBoard } from "@/components/classroom/use-vote";
import { DiffView } from "@/components/persona/diff-view";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type LessonReading, readLesson, shapeOf } from "@/lib/classroom/lesson-parse";
import { useText } from "@/lib/client/locale";
import { toast } from "@/lib/client/toasts";
import { editorText } from "@/lib/client/translations/editor";
import { lessonEditorText } from "@/lib/client/translations/lesson-editor";
import { mergeTexts } from "@/lib/text/merge";
import type { Editing } from "./use-editing";

function Conflict({ editing: { draft, file, source, replace } }: { editing: Editing }): ReactNode {
  const t = useText(lessonEditorText);
  const words = useText(editorText);
  const [base, theirs] = [draft?.base?.source ?? "", file?.source ?? ""];
  const merge = (): void => {
    const { text, conflicts } = mergeTexts(base, source, theirs);
    toast(conflicts > 0 ? words.markersLeft : words.merged, replace(text));
  };
  return (
    <Notice tone="warning">
      {t.conflict}
      <div className="my-2 flex flex-wrap gap-2">
        <Button small look="primary" onClick={merge}>
          {words.merge}
        </Button>
        <Button small onClick={() => toast(t.discarded, replace(undefined))}>
          {t.takeFile}
        </Button>
      </div>
      <details>
        <summary className="mb-1 text-muted">{words.changesOnDisk}</summary>
        <DiffView before={base} after={theirs} />
      </details>
    </Notice>
  );
}

interface NoticesProps {
  id: string;
  editing: Editing;
  reading: LessonReading;
  /** The file in the other language. */
  twin: Editing;
  onDeleteTwin(): unknown;
}

/** What a save would run into, or leave behind. */
export function FileNotices({ id, editing, reading, twin, onDeleteTwin }: NoticesProps): ReactNode {
  const t = useText(lessonEditorText);
  const isInClass = useLedBoard()?.step?.lesson === id;
  const twinSource = twin.file?.source;
  const twinShape = useMemo(() => twinSource !== undefined && shapeOf(readLesson(twinSource).lesson), [twinSource]);
  const differs = twin.file && reading.faults.length === 0 && twinShape !== shapeOf(reading.lesson);
  const deleteTwin = editing.file && (
    <Button small onClick={onDeleteTwin}>
      {t.deleteLanguage(twin.name)}
    </Button>
  );
  return (
    <div className="flex max-h-[45%] shrink-0 flex-col gap-2 overflow-y-auto border-t p-3 empty:hidden">
      {editing.isConflict && <Conflict editing={editing} />}
      {editing.draft?.base && !editing.file && <Notice tone="warning">{t.goneUnderDraft}</Notice>}
      {isInClass && editing.draft && <Notice>{t.inClass}</Notice>}
      {differs ? (
        <Notice tone="warning" actions={deleteTwin}>
          {t.twinDiffers(twin.name)}
        </Notice>
      ) : (
        twin.file && <p className="wrap-anywhere px-1 text-muted text-xs">{t.twin(twin.name)}</p>
      )}
    </div>
  );
}
