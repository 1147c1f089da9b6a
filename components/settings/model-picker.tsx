"use client";

import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { useModel } from "@/lib/client/queries/models";
import { modelText } from "@/lib/client/translations/settings";
import type { ModelChoice } from "@/lib/model/types";

interface ModelPickerProps {
  /** Undefined is the default model. */
  value: ModelChoice | undefined;
  onChange(choice: ModelChoice | undefined): void;
  label: string;
  className?: string;
}

const keyOf = (choice?: ModelChoice): string => (choice ? `${choice.provider ?? ""}:${choice.model ?? ""}` : "");

export function ModelPicker({ value, onChange, label, className }: ModelPickerProps): ReactNode {
  const t = useText(modelText);
  const { data } = useModel();
  const choices = data?.choices ?? [];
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
      {value && !find(selected) && <option value={selected}>{value.model ?? value.provider}</option>}
      {choices.map((choice) => (
        <option key={keyOf(choice)} value={keyOf(choice)}>
          {choice.label}
        </option>
      ))}
    </Select>
  );
}
