import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { libraryText } from "@/lib/client/translations/library";
import { MAX_NAME_LENGTH } from "@/lib/persona/import/naming";

interface NameDialogProps {
  title: string;
  action: string;
  initial?: string;
  hint?: string;
  onSubmit(name: string): Promise<void>;
  onClose(): void;
}

export function NameDialog({ title, action, initial = "", hint, onSubmit, onClose }: NameDialogProps): ReactNode {
  const t = useText(libraryText);
  const { cancel } = useText(commonText);
  const [name, setName] = useState(initial);
  const submit = useMutation({ mutationFn: () => onSubmit(name.trim()), onSuccess: onClose, networkMode: "always" });
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          submit.mutate();
        }}
      >
        <Field label={t.name} hint={hint}>
          {(control) => (
            <Input
              {...control}
              data-autofocus
              maxLength={MAX_NAME_LENGTH}
              value={name}
              onFocus={({ target }) => target.select()}
              onChange={({ target }) => setName(target.value)}
            />
          )}
        </Field>
        {submit.error && <Notice tone="error">{submit.error.message}</Notice>}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{cancel}</Button>
          <Button type="submit" look="primary" disabled={!name.trim() || submit.isPending}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
