import type { ReactNode } from "react";
import { Input, Select, Textarea } from "@/components/ui/field";
import { useLocale, useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";
import { CHECK_VALUES, type CheckKind } from "@/lib/lab/checks/kinds";
import { LANGUAGES } from "@/lib/lab/checks/language";
import { languageName } from "@/lib/lab/labels";

export const BLANKS = { none: undefined, range: { max: 100 }, language: "en", list: [""], text: "" };

export function shapeOf(kind: CheckKind): keyof typeof BLANKS {
  if (kind.startsWith("is-")) return "none";
  if (kind === "language") return kind;
  if (kind.endsWith("-count")) return "range";
  return /-(any|all)$|^word$/.test(kind) ? "list" : "text";
}

export function ValueField({
  kind,
  value,
  onChange,
}: {
  kind: CheckKind;
  value: unknown;
  onChange(value: unknown): void;
}): ReactNode {
  const t = useText(suiteText);
  const locale = useLocale();
  const shape = shapeOf(kind);
  const common = {
    "aria-label": t.value,
    "aria-invalid": !CHECK_VALUES[kind].safeParse(value).success,
    className: "w-40 flex-auto aria-invalid:border-danger",
  };
  if (shape === "none") return null;
  if (shape === "language") {
    return (
      <Select {...common} value={String(value)} onChange={(event) => onChange(event.target.value)}>
        {LANGUAGES.map((code) => (
          <option key={code} value={code}>
            {languageName(code, locale)}
          </option>
        ))}
      </Select>
    );
  }
  if (shape === "range") {
    const range: { min?: number; max?: number } = { ...(value as object) };
    return (["min", "max"] as const).map((end) => (
      <span key={end} className="flex w-24 flex-auto items-center gap-1.5">
        <span aria-hidden className="text-muted">
          {end === "min" ? "≥" : "≤"}
        </span>
        <Input
          {...common}
          className="w-0 flex-1"
          type="number"
          min={0}
          aria-label={t[end]}
          placeholder={t[end]}
          value={range[end] ?? ""}
          onChange={({ target }) => onChange({ ...range, [end]: target.value ? Number(target.value) : undefined })}
        />
      </span>
    ));
  }
  return (
    <Textarea
      {...common}
      rows={1}
      className={`${common.className} field-sizing-content resize-none py-1.5!`}
      placeholder={shape === "list" ? t.perLine : kind === "ask" ? t.askHint : undefined}
      value={[value].flat().join("\n")}
      onChange={({ target }) => onChange(shape === "list" ? target.value.split("\n") : target.value)}
      onBlur={() => Array.isArray(value) && value.includes("") && onChange(value.filter(Boolean))}
    />
  );
}
