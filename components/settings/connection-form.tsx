import { type FormEvent, type MouseEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type FormValues, toDraft, valuesOf, withPreset } from "@/lib/client/connection-values";
import { useText } from "@/lib/client/locale";
import { useChangeSettings, useListModels, useTestConnection } from "@/lib/client/queries/models";
import { commonText } from "@/lib/client/translations/common";
import { settingsText } from "@/lib/client/translations/settings";
import type { ConnectionDraft, ShownConnection } from "@/lib/model/settings-form";
import { ConnectionFields } from "./connection-fields";
import { ConnectionModels } from "./connection-models";

interface ConnectionFormProps {
  /** Absent for a new connection. */
  saved?: ShownConnection;
  /** Whether saving can also make it the default. */
  canUse: boolean;
  /** It then takes the focus, and can be cancelled. */
  wasAskedFor: boolean;
  onClose(isSaved: boolean): void;
}

/** The buttons may be the last thing on the screen, and the answer comes below them. */
function bringIntoView(answer: HTMLElement | null): void {
  answer?.scrollIntoView({ block: "nearest" });
}

export function ConnectionForm({ saved, canUse, wasAskedFor, onClose }: ConnectionFormProps): ReactNode {
  const t = useText(settingsText);
  const common = useText(commonText);
  const [values, setValues] = useState(() => valuesOf(saved));
  const save = useChangeSettings();
  const test = useTestConnection();
  const list = useListModels();
  const error = save.error ?? test.error ?? list.error;
  const draft = toDraft(values, saved);

  function clearResult(): void {
    test.reset();
    for (const action of [save, list]) if (action.error) action.reset();
  }
  function edit(part: Partial<FormValues>): void {
    clearResult();
    if (part.preset || part.baseUrl !== undefined) list.reset();
    setValues(part.preset ? withPreset(values, part.preset) : { ...values, ...part });
  }
  const whenValid = (act: (draft: ConnectionDraft) => void) => (event: MouseEvent<HTMLButtonElement>) => {
    clearResult();
    if (event.currentTarget.form?.reportValidity()) act(draft);
  };
  function store(use: boolean): void {
    if (!save.isPending) save.mutate({ connection: draft, use }, { onSuccess: () => onClose(true) });
  }
  function submit(event: FormEvent): void {
    event.preventDefault();
    clearResult();
    store(canUse);
  }

  return (
    <form
      aria-label={saved ? t.edit(saved.name) : t.add}
      className="flex flex-col gap-4 rounded-xl border bg-panel p-3 sm:p-4"
      onSubmit={submit}
    >
      {!saved && <h3 className="font-semibold">{t.add}</h3>}
      <ConnectionFields values={values} saved={saved} takesFocus={wasAskedFor} onEdit={edit} />
      <ConnectionModels
        preset={values.preset}
        rows={values.rows}
        listed={list.data}
        isListing={list.isPending}
        onList={whenValid(list.mutate)}
        onChange={(rows) => edit({ rows })}
      />
      <div className="flex flex-wrap gap-2">
        <Button type="submit" look="primary">
          {canUse ? t.saveAndUse : t.saveOnly}
        </Button>
        {canUse && <Button onClick={whenValid(() => store(false))}>{t.saveOnly}</Button>}
        <Button onClick={whenValid(test.mutate)}>{test.isPending ? t.testing : t.test}</Button>
        {wasAskedFor && (
          <Button look="quiet" className="sm:ml-auto" onClick={() => onClose(false)}>
            {common.cancel}
          </Button>
        )}
      </div>
      {(error || test.data) && (
        <div ref={bringIntoView} className="scroll-mb-4">
          {error && <Notice tone="error">{error.message}</Notice>}
          {test.data && <Notice tone="success">{t.tested(test.data.model, test.data.milliseconds)}</Notice>}
        </div>
      )}
    </form>
  );
}
