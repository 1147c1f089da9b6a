"use client";

import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { useModel, useModelOffers } from "@/lib/client/queries/models";
import { modelText } from "@/lib/client/translations/settings";
import { isGone } from "@/lib/model/gone";
import type { OfferedModel } from "@/lib/model/settings-form";
import type { ModelChoice } from "@/lib/model/types";

interface ModelPickerProps {
  /** Undefined is the default model. */
  value: ModelChoice | undefined;
  onChange(choice: ModelChoice | undefined): void;
  label: string;
  className?: string;
  /** Models to offer beside those of the settings. */
  more?: OfferedModel[];
}

const keyOf = (choice?: ModelChoice): string => (choice ? `${choice.provider ?? ""}:${choice.model ?? ""}` : "");

export function ModelPicker({ value, onChange, label, className, more = [] }: ModelPickerProps): ReactNode {
  const t = useText(modelText);
  const { data } = useModel();
  const offers = useModelOffers();
  const usual = offers?.choices ?? [];
  const choices = [...usual, ...more.filter((extra) => !usual.some((choice) => keyOf(choice) === keyOf(extra)))];
  const name = value?.model ?? value?.provider ?? "";
  const selected = keyOf(value);
  const find = (key: string) => choices.find((choice) => keyOf(choice) === key);
  const pick = (key: string) => {
    const choice = find(key);
    onChange(choice && { provider: choice.provider, model: choice.model });
  };
  return (
    <Select aria-label={label} className={className} value={selected} onChange={(event) => pick(event.target.value)}>
      <option value="">{data ? t.named(data.model) : t.defaultModel}</option>
      {/* A choice that is no longer offered is still what the next request will name. */}
      {value && !find(selected) && <option value={selected}>{isGone(value, offers) ? t.gone(name) : name}</option>}
      {choices.map((choice) => (
        <option key={keyOf(choice)} value={keyOf(choice)}>
          {choice.label}
        </option>
      ))}
    </Select>
  );
}
