import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useRole } from "@/lib/client/actor";
import { type Draft, readDraft, writeDraft } from "@/lib/client/drafts";
import { useText } from "@/lib/client/locale";
import { duplicatePersona } from "@/lib/client/queries/library";
import { replaceDraft } from "@/lib/client/set-aside";
import { toast, toastError } from "@/lib/client/toasts";
import { editorText } from "@/lib/client/translations/editor";
import { libraryText } from "@/lib/client/translations/library";
import type { PersonaFile } from "@/lib/persona/types";
import { mergeTexts } from "@/lib/text/merge";
import { DiffView } from "./diff-view";

/** The draft and the file have both moved on. Each way out keeps both, and stands above a difference of any length. */
export function ConflictNotice({ file, draft }: { file: PersonaFile; draft: Draft }): ReactNode {
  const t = useText(editorText);
  const { copyOf } = useText(libraryText);
  const mayCopy = useRole() === "owner";
  const merge = (): void => {
    const { text, conflicts } = mergeTexts(draft.base.source, draft.source, file.source);
    toast(conflicts > 0 ? t.markersLeft : t.merged, replaceDraft(file, text, true));
  };
  const saveCopy = async (): Promise<void> => {
    const copy = await duplicatePersona(file.id, copyOf(file.name), draft.source);
    // What was typed while the copy was on its way is in no file.
    if (readDraft(file.id)?.source === draft.source) writeDraft(file.id, undefined);
    toast(t.savedCopy(copy.id));
  };
  return (
    <Notice tone="warning">
      {t.conflict}
      <div className="my-2 flex flex-wrap gap-2">
        <Button small look="primary" onClick={merge}>
          {t.merge}
        </Button>
        {mayCopy && (
          <Button small onClick={() => saveCopy().catch(toastError)}>
            {t.saveCopy}
          </Button>
        )}
      </div>
      <details open>
        <summary className="mb-1 text-muted">{t.changesOnDisk}</summary>
        <DiffView before={draft.base.source} after={file.source} />
      </details>
    </Notice>
  );
}
