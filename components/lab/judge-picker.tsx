import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Picker } from "@/components/ui/picker";
import type { PickerGroup } from "@/components/ui/picker-options";
import { useText } from "@/lib/client/locale";
import { useModelOffers } from "@/lib/client/queries/models";
import { suiteText } from "@/lib/client/translations/suites";
import { EMBEDDED } from "@/lib/model/types";

interface JudgePickerProps {
  /** `embedded`, or `PROVIDER:MODEL`. */
  value: string | undefined;
  /** The judge that stands where none is chosen, if not the model that is tested. */
  fallback?: string;
  onChange(judge: string | undefined): void;
}

export function JudgePicker({ value = "", fallback, onChange }: JudgePickerProps): ReactNode {
  const t = useText(suiteText);
  const offered = (useModelOffers()?.choices ?? []).map(({ provider, model, label }) => ({
    value: `${provider}:${model}`,
    label,
  }));
  const models = [{ value: EMBEDDED, label: t.embeddedJudge }, ...offered];
  const nameOf = (judge: string): string => models.find((one) => one.value === judge)?.label ?? judge;
  const byDefault = fallback ? t.suitesJudge(nameOf(fallback)) : t.testedJudge;
  // A judge that is written in the file stays on offer, though its provider may not be set up here.
  const unlisted = value && !models.some((one) => one.value === value) ? [{ value, label: value }] : [];
  const groups = (): PickerGroup[] => [{ items: [{ value: "", label: byDefault }, ...unlisted, ...models] }];
  return (
    <Field label={t.judge} hint={t.judgeHint}>
      {({ id }) => (
        <Picker
          id={id}
          label={t.judge}
          value={value}
          groups={groups}
          onChange={(judge) => onChange(judge || undefined)}
        >
          <span className="truncate">{value ? nameOf(value) : byDefault}</span>
        </Picker>
      )}
    </Field>
  );
}
