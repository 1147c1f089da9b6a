import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type Draft, editPersona, writeDraft } from "@/lib/client/drafts";
import { useText } from "@/lib/client/locale";
import { savePersona } from "@/lib/client/queries/personas";
import { toast, toastError } from "@/lib/client/toasts";
import { editorText } from "@/lib/client/translations/editor";
import type { PersonaFile } from "@/lib/persona/types";
import { mergeTexts } from "@/lib/text/merge";
import { DiffView } from "./diff-view";

/** The draft and the file have both moved on. Each way out keeps both. */
export function ConflictNotice({ file, draft }: { file: PersonaFile; draft: Draft }): ReactNode {
  const t = useText(editorText);
  const merge = (): void => {
    const { text, conflicts } = mergeTexts(draft.base.source, draft.source, file.source);
    editPersona(file, text, true);
    if (conflicts > 0) toast(t.markersLeft);
  };
  const saveCopy = async (): Promise<void> => {
    const copy = await savePersona(`${file.id.slice(0, 60)}-${Date.now().toString(36)}`, draft.source, null);
    writeDraft(file.id, undefined);
    toast(t.savedCopy(copy.id));
  };
  const actions = (
    <>
      <Button small look="primary" onClick={merge}>
        {t.merge}
      </Button>
      <Button small onClick={() => saveCopy().catch(toastError)}>
        {t.saveCopy}
      </Button>
    </>
  );
  return (
    <Notice tone="warning" actions={actions}>
      {t.conflict}
      <details open className="mt-1">
        <summary className="mb-1 text-muted">{t.changesOnDisk}</summary>
        <DiffView before={draft.base.source} after={file.source} />
      </details>
    </Notice>
  );
}
