import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useImeGuard } from "@/components/ui/use-ime-guard";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { memoriesText } from "@/lib/client/translations/memories";

interface MemoryFormProps {
  /** Given, the form edits a memory; otherwise it adds one. */
  editing?: { text: string; onClose(): void };
  onSubmit(text: string): Promise<unknown>;
}

export function MemoryForm({ editing, onSubmit }: MemoryFormProps): ReactNode {
  const t = useText(memoriesText);
  const common = useText(commonText);
  const ime = useImeGuard();
  const [text, setText] = useState(editing?.text ?? "");
  const save = useMutation({ mutationFn: onSubmit, onSuccess: () => (editing ? editing.onClose() : setText("")) });
  const ready = text.trim() !== "" && !save.isPending;
  return (
    <div className="flex min-w-0 flex-1 flex-wrap items-start justify-end gap-2">
      <Textarea
        rows={1}
        value={text}
        autoFocus={Boolean(editing)}
        aria-label={editing ? t.text : t.fresh}
        placeholder={t.example}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (ime.isComposing(event)) return;
          if (event.key === "Escape") editing?.onClose();
          if (event.key !== "Enter") return;
          event.preventDefault();
          if (ready) save.mutate(text);
        }}
        {...ime.watch}
        className="field-sizing-content flex-1 basis-56 resize-none py-1.5!"
      />
      {editing && <Button onClick={editing.onClose}>{common.cancel}</Button>}
      <Button look="primary" disabled={!ready} onClick={() => save.mutate(text)}>
        {editing ? common.save : t.add}
      </Button>
      {save.error && (
        <Notice tone="error" className="w-full">
          {save.error.message}
        </Notice>
      )}
    </div>
  );
}
