import { type ReactNode, useState } from "react";
import { Field, Select } from "@/components/ui/field";
import { Card } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { settingsText } from "@/lib/client/translations/settings";
import { CUSTOM, findPreset, PRESETS } from "@/lib/model/presets";
import type { SettingsView } from "@/lib/model/settings-form";
import { ConnectionForm } from "./connection-form";

export function ProviderCard({ settings }: { settings: SettingsView }): ReactNode {
  const t = useText(settingsText);
  const [chosen, setChosen] = useState(() => findPreset(settings.active ?? "") ?? PRESETS[0] ?? CUSTOM);
  const savedFor = (id: string) => settings.connections.find(({ provider }) => provider === id);
  return (
    <Card title={t.providerTitle} lead={t.providerLead}>
      <Field label={t.preset}>
        {(control) => (
          <Select
            {...control}
            value={chosen.id}
            onChange={({ target }) => setChosen(findPreset(target.value) ?? CUSTOM)}
          >
            {PRESETS.map((preset) => {
              const name = preset === CUSTOM ? t.custom : preset.name;
              return (
                <option key={preset.id} value={preset.id}>
                  {savedFor(preset.id) ? t.savedPreset(name) : name}
                </option>
              );
            })}
          </Select>
        )}
      </Field>
      {/* The key starts a fresh form, so that a key typed for one provider cannot be sent to the next. */}
      <ConnectionForm key={chosen.id} preset={chosen} saved={savedFor(chosen.id)} />
    </Card>
  );
}
