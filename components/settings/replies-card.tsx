import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { useChangeSettings } from "@/lib/client/queries/models";
import { commonText } from "@/lib/client/translations/common";
import { settingsText } from "@/lib/client/translations/settings";
import type { SettingsChange, SettingsView } from "@/lib/model/settings-form";
import { NumberInput } from "./number-input";

export function RepliesCard({ settings }: { settings: SettingsView }): ReactNode {
  const t = useText(settingsText);
  const common = useText(commonText);
  const save = useChangeSettings();
  const [change, setChange] = useState<SettingsChange>({});
  const edit = (part: SettingsChange) => {
    setChange({ ...change, ...part });
    save.reset();
  };
  return (
    <Card title={t.repliesTitle} lead={t.repliesLead}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(change);
        }}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label={t.temperature} hint={t.temperatureHint}>
            {(control) => (
              <NumberInput
                {...control}
                min={0}
                max={2}
                step="any"
                placeholder={t.automatic}
                initial={settings.temperature}
                onChange={(temperature) => edit({ temperature })}
              />
            )}
          </Field>
          <Field label={t.replyLimit} hint={t.replyLimitHint}>
            {(control) => (
              <NumberInput
                {...control}
                min={1}
                placeholder={t.automatic}
                initial={settings.maxTokens}
                onChange={(maxTokens) => edit({ maxTokens })}
              />
            )}
          </Field>
        </div>
        <Button type="submit" className="self-start">
          {common.save}
        </Button>
        {save.isSuccess && <Notice tone="success">{t.saved}</Notice>}
        {save.error && <Notice tone="error">{save.error.message}</Notice>}
      </form>
    </Card>
  );
}
