import { useMutation } from "@tanstack/react-query";
import { Columns2 } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { PublishButton } from "@/components/publish/publish-button";
import type { RuleMark } from "@/components/rules/gutter";
import { preloadable } from "@/components/shell/lazy-part";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Loading } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useRole } from "@/lib/client/actor";
import { toWireError } from "@/lib/client/api";
import { editPersona, readDraft, useDraft, writeDraft } from "@/lib/client/drafts";
import { useText } from "@/lib/client/locale";
import { useStudentView } from "@/lib/client/queries/classes";
import { savePersona, usePersonaFile } from "@/lib/client/queries/personas";
import { replaceDraft } from "@/lib/client/set-aside";
import { toast } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { editorText } from "@/lib/client/translations/editor";
import { seatText } from "@/lib/client/translations/seats";
import type { ModelChoice } from "@/lib/model/types";
import { mergeMarkerLine } from "@/lib/persona/problems";
import { DEFAULT_PERSONA, type PersonaFile } from "@/lib/persona/types";
import { CodeEditor, type EditorHandle } from "./code-editor";
import { ConflictNotice } from "./conflict-notice";
import { DocumentFrame } from "./document-frame";
import { EditorTools } from "./editor-tools";
import { RestoreButton } from "./restore-button";

const RulesPanel = preloadable(
  async () => (await import("@/components/rules/rules-panel")).RulesPanel,
  () => null,
);

interface EditorProps {
  /** The chat's own model, where it has one. It counts the tokens and writes drafts. */
  model?: ModelChoice;
  /** Absent while there is no question to ask again. */
  onAskAgain?(): void;
}

function OpenEditor({
  file,
  fault,
  model,
  onAskAgain,
}: EditorProps & { file: PersonaFile; fault: ReactNode }): ReactNode {
  const t = useText(editorText);
  const common = useText(commonText);
  const { noSaving } = useText(seatText);
  const draft = useDraft(file.id);
  const source = draft?.source ?? file.source;
  const editor = useRef<EditorHandle>(null);
  const [marks, setMarks] = useState<RuleMark[]>();
  const [saves, setSaves] = useState(0);
  const role = useRole();

  const saving = useMutation({
    mutationFn: (text: string) => savePersona(file.id, text, draft?.base.version ?? file.version),
    // What was typed while the save was on its way stays a draft, now of the saved text.
    onSuccess(saved) {
      editPersona(saved, readDraft(file.id)?.source ?? saved.source, true);
      setSaves((count) => count + 1);
    },
  });
  const conflict = draft && !saving.isPending && draft.base.version !== file.version && draft.source !== file.source;
  useEffect(() => {
    if (draft?.source === file.source && draft.base.version !== file.version) writeDraft(file.id, undefined);
  }, [draft, file]);

  const isBorrowed = role === "student" && file.id !== DEFAULT_PERSONA;
  const hasEnded = useStudentView().data?.status === "ended";
  const canSave = Boolean(draft) && !isBorrowed && !hasEnded && !conflict && !saving.isPending;
  const [warning, setWarning] = useState(false);
  const save = (): void => {
    if (canSave && mergeMarkerLine(source)) setWarning(true);
    else if (canSave) saving.mutate(source);
  };
  const discard = (): void => {
    saving.reset();
    toast(t.discarded, replaceDraft(file, file.source));
  };

  return (
    <>
      <DocumentFrame saved={file.source} source={source}>
        <CodeEditor
          ref={editor}
          personaId={file.id}
          value={source}
          label={t.editor}
          marks={marks}
          onChange={(text) => editPersona(file, text)}
          onSave={save}
        />
      </DocumentFrame>
      <div className="flex max-h-[45%] flex-col gap-2 overflow-y-auto p-2 empty:hidden">
        {fault}
        {isBorrowed && <Notice>{t.borrowed}</Notice>}
        {hasEnded && !isBorrowed && <Notice>{noSaving}</Notice>}
        {conflict && <ConflictNotice file={file} draft={draft} />}
        {saving.error && !hasEnded && toWireError(saving.error).code !== "version_conflict" && (
          <Notice tone="error">{saving.error.message}</Notice>
        )}
      </div>
      {role === "owner" && <RulesPanel file={file} source={source} model={model} saves={saves} onMarks={setMarks} />}
      <EditorTools file={file} source={source} model={model} onJump={(line) => editor.current?.goToLine(line)} />
      <div className="flex shrink-0 flex-wrap items-center justify-end gap-x-1.5 gap-y-2 pr-3 pb-3 pl-4">
        <p className="flex min-w-0 grow items-center gap-1.5 text-muted text-xs">
          <span data-tip={file.path} className="truncate">
            {file.path.split(/[\\/]/).at(-1)}
          </span>
          <span aria-hidden>·</span>
          <span role="status" className={`shrink-0 ${draft ? "text-warning" : ""}`}>
            {draft ? t.unsaved : t.saved}
          </span>
        </p>
        <div className="flex gap-1.5">
          {draft && (
            <Button small look="quiet" onClick={discard}>
              {t.discard}
            </Button>
          )}
          <Button
            small
            look={draft ? "plain" : "quiet"}
            icon={Columns2}
            data-tip={t.askAgainHint}
            disabled={!onAskAgain}
            onClick={onAskAgain}
          >
            {t.askAgain}
          </Button>
          <Button small look={draft ? "primary" : "quiet"} disabled={!canSave} onClick={save}>
            {common.save}
          </Button>
          {role === "owner" && <PublishButton persona={file.id} isCompact={Boolean(draft)} />}
        </div>
      </div>
      {warning && (
        <Confirm
          action={t.saveAnyway}
          warning={t.markersWarning}
          onConfirm={async () => saving.mutate(source)}
          onClose={() => setWarning(false)}
        />
      )}
    </>
  );
}

export function PersonaEditor({ id, ...props }: EditorProps & { id: string }): ReactNode {
  const { data, error } = usePersonaFile(id);
  const draft = useDraft(id);
  const fault = error && (
    <Notice tone="error" actions={<RestoreButton error={toWireError(error)} />}>
      {error.message}
    </Notice>
  );
  // A draft can be read and saved even when its file has gone.
  const file =
    data ?? (error && draft && { id, name: id, description: "", avatar: null, starters: [], path: id, ...draft.base });
  if (file) return <OpenEditor key={id} file={file} fault={fault} {...props} />;
  return fault ? <div className="p-3">{fault}</div> : <Loading />;
}
