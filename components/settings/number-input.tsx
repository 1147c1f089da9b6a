import type { ComponentProps, ReactNode } from "react";
import { Input } from "@/components/ui/field";

type NumberInputProps = Omit<ComponentProps<"input">, "onChange"> & {
  initial: number | null;
  onChange(value: number | null): void;
};

/** Empty is null, and 0 is 0. The browser keeps the text, so a half-typed "0." is not rewritten. */
export function NumberInput({ initial, onChange, ...rest }: NumberInputProps): ReactNode {
  return (
    <Input
      type="number"
      defaultValue={initial ?? ""}
      onChange={({ target }) => onChange(target.value === "" ? null : target.valueAsNumber)}
      {...rest}
    />
  );
}
