import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { MAX_TITLE } from "@/lib/classroom/own-lessons/types";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";

interface TitleProps {
  heading: string;
  onCreate(title: string): Promise<unknown>;
  onClose(): void;
}

/** Asks for the title of a new lesson or plan, which also names its file. */
export function TitleDialog({ heading, onCreate, onClose }: TitleProps): ReactNode {
  const t = useText(ownLessonText);
  const [title, setTitle] = useState("");
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (isBusy || !title.trim()) return;
    setBusy(true);
    onCreate(title).then(onClose, (fault) => {
      setError(toWireError(fault).message);
      setBusy(false);
    });
  };
  return (
    <Dialog title={heading} onClose={onClose}>
      <form className="flex flex-col gap-4" onSubmit={submit}>
        <Field label={t.title}>
          {(control) => (
            <Input
              {...control}
              data-autofocus
              name="title"
              maxLength={MAX_TITLE}
              value={title}
              onChange={({ target }) => setTitle(target.value)}
            />
          )}
        </Field>
        {error && <Notice tone="error">{error}</Notice>}
        <Button type="submit" look="primary" className="self-end" disabled={isBusy || !title.trim()}>
          {t.create}
        </Button>
      </form>
    </Dialog>
  );
}
