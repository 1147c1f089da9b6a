import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { useEmbeddedCommand } from "@/lib/client/queries/embedded";
import { downloadText } from "@/lib/client/translations/download";
import type { EmbeddedState } from "@/lib/model/embedded/types";

export function MirrorForm({ state: { mirror, error } }: { state: EmbeddedState }): ReactNode {
  const t = useText(downloadText);
  const command = useEmbeddedCommand();
  const [typed, setTyped] = useState<string>();
  if (mirror.fixedByEnvironment) return <p className="text-muted text-xs">{t.mirrorFixed}</p>;
  const address = typed ?? mirror.address ?? "";
  function save(event: FormEvent): void {
    event.preventDefault();
    command.mutate({ action: "mirror", address }, { onSuccess: () => setTyped(undefined) });
  }
  const isSaved = command.isSuccess && typed === undefined;
  return (
    <form onSubmit={save} className="w-full">
      <Field label={t.mirror} hint={t.mirrorHint}>
        {(control) => (
          <div className="flex items-center gap-2">
            <Input
              {...control}
              inputMode="url"
              spellCheck={false}
              autoCapitalize="off"
              placeholder="https://"
              className="min-w-0 flex-1"
              value={address}
              onChange={({ target }) => setTyped(target.value)}
            />
            <span role="status" className="text-muted text-xs empty:hidden">
              {isSaved && t.mirrorSaved}
            </span>
            <Button type="submit">{error ? t.saveAndRetry : t.saveMirror}</Button>
          </div>
        )}
      </Field>
      {command.error && (
        <p role="alert" className="mt-1 text-danger text-xs">
          {command.error.message}
        </p>
      )}
    </form>
  );
}
