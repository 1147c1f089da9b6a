import { type FormEvent, type MouseEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { useChangeSettings, useForgetProvider, useListModels, useTestConnection } from "@/lib/client/queries/models";
import { settingsText } from "@/lib/client/translations/settings";
import type { Preset } from "@/lib/model/presets";
import type { ConnectionDraft, ShownConnection } from "@/lib/model/settings-form";
import { NumberInput } from "./number-input";

const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

function draftOf(preset: Preset, saved?: ShownConnection): ConnectionDraft {
  const { baseUrl = preset.baseUrl, model = "", contextTokens = null } = saved ?? {};
  return { provider: preset.id, baseUrl, model, contextTokens };
}

export function ConnectionForm({ preset, saved }: { preset: Preset; saved?: ShownConnection }): ReactNode {
  const t = useText(settingsText);
  const [draft, setDraft] = useState(() => draftOf(preset, saved));
  const save = useChangeSettings();
  const forget = useForgetProvider();
  const test = useTestConnection();
  const list = useListModels();
  const error = save.error ?? test.error ?? list.error ?? forget.error;
  const isMoved = saved?.hasKey && saved.baseUrl !== draft.baseUrl.trim().replace(/(\/chat\/completions)?\/*$/, "");
  const keepsKey = saved?.hasKey && !isMoved;

  function clearOutcome(): void {
    for (const action of [save, test, forget]) action.reset();
    if (list.error) list.reset();
  }
  function edit(part: Partial<ConnectionDraft>): void {
    clearOutcome();
    if (part.baseUrl !== undefined) list.reset();
    setDraft({ ...draft, ...part });
  }
  const check = (action: { mutate(draft: ConnectionDraft): void }) => (event: MouseEvent<HTMLButtonElement>) => {
    clearOutcome();
    if (event.currentTarget.form?.reportValidity()) action.mutate(draft);
  };
  function submit(event: FormEvent): void {
    event.preventDefault();
    clearOutcome();
    save.mutate(
      { active: preset.id, connection: draft },
      {
        onSuccess: ({ connections }) =>
          setDraft(
            draftOf(
              preset,
              connections.find(({ provider }) => provider === preset.id),
            ),
          ),
      },
    );
  }

  return (
    <form className="flex flex-col gap-4" onSubmit={submit}>
      <Field label={t.baseUrl}>
        {(control) => (
          <Input
            {...control}
            {...VERBATIM}
            required
            inputMode="url"
            placeholder="https://api.example.com/v1"
            value={draft.baseUrl}
            onChange={({ target }) => edit({ baseUrl: target.value })}
          />
        )}
      </Field>
      <Field label={t.apiKey} hint={isMoved ? t.keyLeftBehind : t.keyHint}>
        {(control) => (
          <Input
            {...control}
            type="password"
            autoComplete="new-password"
            required={preset.needsKey && !keepsKey}
            placeholder={keepsKey ? t.keyStored : preset.needsKey ? "sk-…" : t.keyOptional}
            value={draft.apiKey ?? ""}
            onChange={({ target }) => edit({ apiKey: target.value || undefined })}
          />
        )}
      </Field>
      <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
        <Field label={t.model} hint={list.data?.length === 0 && t.noneListed}>
          {(control) => (
            <>
              <div className="flex gap-2">
                <Input
                  {...control}
                  {...VERBATIM}
                  className="flex-1"
                  placeholder={preset.model ?? t.firstListed}
                  value={draft.model}
                  onChange={({ target }) => edit({ model: target.value })}
                />
                <Button aria-busy={list.isPending} className="aria-busy:opacity-60" onClick={check(list)}>
                  {t.listModels}
                </Button>
              </div>
              {list.data?.[0] && (
                <Select
                  aria-label={t.listed}
                  value={list.data.some(({ id }) => id === draft.model) ? draft.model : ""}
                  onChange={({ target }) => edit({ model: target.value })}
                >
                  <option value="">{t.pickListed(list.data.length)}</option>
                  {list.data.map(({ id }) => (
                    <option key={id}>{id}</option>
                  ))}
                </Select>
              )}
            </>
          )}
        </Field>
        <Field label={t.contextSize} hint={preset.id === "ollama" ? t.ollamaHint : t.contextHint}>
          {(control) => (
            <NumberInput
              {...control}
              min={256}
              placeholder={t.automatic}
              initial={draft.contextTokens}
              onChange={(contextTokens) => edit({ contextTokens })}
            />
          )}
        </Field>
      </div>
      <div className="flex flex-wrap gap-2">
        <Button type="submit" look="primary">
          {t.saveAndUse}
        </Button>
        <Button onClick={check(test)}>{test.isPending ? t.testing : t.test}</Button>
        {saved && (
          <Button
            look="danger"
            className="sm:ml-auto"
            onClick={() => {
              clearOutcome();
              forget.mutate(preset.id);
            }}
          >
            {t.forget}
          </Button>
        )}
      </div>
      {error && <Notice tone="error">{error.message}</Notice>}
      {test.data && <Notice tone="success">{t.tested(test.data.model, test.data.milliseconds)}</Notice>}
      {save.isSuccess && <Notice tone="success">{t.saved}</Notice>}
    </form>
  );
}
