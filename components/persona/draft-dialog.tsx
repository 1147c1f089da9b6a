import { Check, Square } from "lucide-react";
import type { ReactNode } from "react";
import { ReplyBody } from "@/components/reply/reply-body";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { useDrafting } from "@/lib/client/queries/drafting";
import { replaceDraft } from "@/lib/client/set-aside";
import { useLocal, writeLocal } from "@/lib/client/storage/local";
import { toast } from "@/lib/client/toasts";
import { editorText } from "@/lib/client/translations/editor";
import type { ModelChoice } from "@/lib/model/types";
import { MAX_DESCRIPTION_LENGTH } from "@/lib/persona/drafted";
import { replaceBody } from "@/lib/persona/edit-settings";
import type { PersonaFile } from "@/lib/persona/types";
import { DiffView } from "./diff-view";

interface DraftProps {
  file: PersonaFile;
  source: string;
  model?: ModelChoice;
  onClose(): void;
}

export function DraftDialog({ file, source, model, onClose }: DraftProps): ReactNode {
  const t = useText(editorText);
  const key = `description:${file.id}`;
  const [description = ""] = useLocal<string>(key);
  const { reply, start, stop } = useDrafting(model);
  const busy = reply?.outcome === "streaming";
  const proposed = reply?.body && !busy ? replaceBody(source, reply.body) : undefined;
  const accept = (text: string): void => {
    toast(t.accepted, replaceDraft(file, text));
    onClose();
  };
  return (
    <Dialog title={t.draftTitle} onClose={onClose}>
      <Field label={t.description} hint={t.descriptionNote}>
        {(control) => (
          <Textarea
            {...control}
            data-autofocus
            rows={3}
            maxLength={MAX_DESCRIPTION_LENGTH}
            placeholder={t.descriptionExample}
            value={description}
            onChange={(event) => writeLocal(key, event.target.value || undefined)}
          />
        )}
      </Field>
      <div className="flex flex-wrap gap-2">
        <Button
          look={busy || proposed ? "plain" : "primary"}
          icon={busy ? Square : undefined}
          disabled={!busy && !description.trim()}
          onClick={busy ? stop : () => start(description)}
        >
          {busy ? t.stop : reply ? t.writeAgain : t.write}
        </Button>
        {proposed && (
          <Button look="primary" icon={Check} onClick={() => accept(proposed)}>
            {t.accept}
          </Button>
        )}
      </div>
      {reply?.error && <Notice tone="error">{reply.error.message}</Notice>}
      {proposed && <DiffView before={source} after={proposed} />}
      {reply && !proposed && (reply.content || !reply.error) && (
        <div className="rounded-lg border bg-raised p-3">
          <ReplyBody reply={reply.error ? { ...reply, outcome: "done", error: undefined } : reply} />
        </div>
      )}
    </Dialog>
  );
}
