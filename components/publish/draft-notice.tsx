import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type Draft, editPersona, readDraft, useDraft } from "@/lib/client/drafts";
import { useText } from "@/lib/client/locale";
import { savePersona } from "@/lib/client/queries/personas";
import { refreshPublications } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import { mergeMarkerLine } from "@/lib/persona/problems";
import type { Outlook } from "@/lib/publish/author-types";

export function DraftNotice({ outlook: { persona, source } }: { outlook: Outlook }): ReactNode {
  const t = useText(publishText);
  const draft = useDraft(persona);
  const saving = useMutation({
    async mutationFn({ source: text, base }: Draft) {
      const saved = await savePersona(persona, text, base.version);
      // First, so that the notice stays for as long as Publish would take the old text.
      await refreshPublications();
      editPersona(saved, readDraft(persona)?.source ?? saved.source, true);
    },
  });
  if (!saving.isPending && (!draft || draft.source === source)) return null;
  const hasMarkers = Boolean(draft && mergeMarkerLine(draft.source));
  const save = !hasMarkers && (
    <Button small disabled={saving.isPending} onClick={() => draft && saving.mutate(draft)}>
      {t.saveDraft}
    </Button>
  );
  return (
    <Notice tone={saving.error ? "error" : "warning"} actions={save}>
      {t.hasDraft} {hasMarkers ? t.mendDraft : saving.error?.message}
    </Notice>
  );
}
