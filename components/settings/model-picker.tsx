"use client";

import type { ReactNode } from "react";
import { Picker, type PickerLook } from "@/components/ui/picker";
import type { PickerGroup } from "@/components/ui/picker-options";
import { useText } from "@/lib/client/locale";
import { useModel, useModelOffers } from "@/lib/client/queries/models";
import { modelText } from "@/lib/client/translations/model";
import { isGone } from "@/lib/model/gone";
import type { OfferedModel } from "@/lib/model/settings-form";
import { EMBEDDED, type ModelChoice } from "@/lib/model/types";

interface ModelPickerProps extends PickerLook {
  /** Undefined is the default model. */
  value: ModelChoice | undefined;
  onChange(choice: ModelChoice | undefined): void;
  /** Models to offer beside those of the settings. */
  more?: OfferedModel[];
}

const keyOf = (choice?: ModelChoice): string => (choice ? `${choice.provider ?? ""}:${choice.model ?? ""}` : "");

function byConnection(choices: readonly OfferedModel[], builtIn: string): PickerGroup[] {
  return [...new Set(choices.map(({ provider }) => provider))].map((provider) => {
    const own = choices.filter((choice) => choice.provider === provider);
    return {
      label: own[0]?.connection ?? (provider === EMBEDDED ? builtIn : provider),
      items: own.map((choice) => ({ value: keyOf(choice), label: choice.connection ? choice.model : choice.label })),
    };
  });
}

export function ModelPicker({ value, onChange, more = [], ...look }: ModelPickerProps): ReactNode {
  const t = useText(modelText);
  const { data } = useModel();
  const offers = useModelOffers();
  const usual = offers?.choices ?? [];
  const choices = [...usual, ...more.filter((extra) => !usual.some((choice) => keyOf(choice) === keyOf(extra)))];
  const selected = keyOf(value);
  const find = (key: string) => choices.find((choice) => keyOf(choice) === key);
  const pick = (key: string): void => {
    const choice = find(key);
    onChange(choice && { provider: choice.provider, model: choice.model });
  };
  const byDefault = data ? t.named(data.model) : t.defaultModel;
  const name = value?.model ?? value?.provider ?? "";
  const shown = value ? (find(selected)?.label ?? (isGone(value, offers) ? t.gone(name) : name)) : byDefault;
  // A choice that is no longer offered is still what the next request will name.
  const unlisted = value && !find(selected) ? [{ value: selected, label: shown }] : [];
  const groups = (): PickerGroup[] => [
    { items: [{ value: "", label: byDefault, description: t.asInSettings }, ...unlisted] },
    ...byConnection(choices, t.builtIn),
  ];
  return (
    <Picker {...look} value={selected} groups={groups} onChange={pick}>
      <span className={`truncate ${look.borderless ? "text-muted" : ""}`}>
        {look.borderless && !value && data ? data.model : shown}
      </span>
    </Picker>
  );
}
