import type { ReactNode } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import type { FormValues } from "@/lib/client/connection-values";
import { useText } from "@/lib/client/locale";
import { settingsText } from "@/lib/client/translations/settings";
import { CUSTOM, findPreset, PRESETS } from "@/lib/model/presets";
import type { ShownConnection } from "@/lib/model/settings-form";
import { MAX_CONNECTION_NAME } from "@/lib/model/settings-limits";

export const VERBATIM = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };

interface FieldsProps {
  values: FormValues;
  saved?: ShownConnection;
  takesFocus: boolean;
  onEdit(part: Partial<FormValues>): void;
}

/** Who a connection is, and how it is reached. */
export function ConnectionFields({ values, saved, takesFocus, onEdit }: FieldsProps): ReactNode {
  const t = useText(settingsText);
  const { preset, name, baseUrl, apiKey } = values;
  const isMoved = saved?.hasKey && saved.baseUrl !== baseUrl.trim().replace(/(\/chat\/completions)?\/*$/, "");
  const keepsKey = saved?.hasKey && !isMoved;
  const addressHint = preset.example
    ? t.ownAddress(preset.example)
    : preset.regions && t.regions(preset.regions.join(" · "));
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t.preset}>
          {(control) => (
            <Select
              {...control}
              autoFocus={takesFocus && !saved}
              value={preset.id}
              onChange={({ target }) => onEdit({ preset: findPreset(target.value) ?? CUSTOM })}
            >
              {PRESETS.map((other) => (
                <option key={other.id} value={other.id}>
                  {other === CUSTOM ? t.custom : other.name}
                </option>
              ))}
            </Select>
          )}
        </Field>
        <Field label={t.name}>
          {(control) => (
            <Input
              {...control}
              autoFocus={takesFocus && Boolean(saved)}
              autoComplete="off"
              maxLength={MAX_CONNECTION_NAME}
              placeholder={t.optional}
              value={name}
              onChange={({ target }) => onEdit({ name: target.value })}
            />
          )}
        </Field>
      </div>
      <Field label={t.baseUrl} hint={addressHint} className="wrap-anywhere">
        {(control) => (
          <Input
            {...control}
            {...VERBATIM}
            required
            inputMode="url"
            placeholder={preset.example ?? "https://api.example.com/v1"}
            value={baseUrl}
            onChange={({ target }) => onEdit({ baseUrl: target.value })}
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
            placeholder={keepsKey ? t.keyStored : preset.needsKey ? undefined : t.optional}
            value={apiKey}
            onChange={({ target }) => onEdit({ apiKey: target.value })}
          />
        )}
      </Field>
    </>
  );
}
