import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Input, Select, Textarea } from "@/components/ui/field";
import { useLocale, useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";
import { CHECK_KINDS, CHECK_VALUES, type CheckKind, splitType } from "@/lib/lab/checks/kinds";
import { LANGUAGES } from "@/lib/lab/checks/language";
import { CHECK_NAMES, languageName } from "@/lib/lab/labels";
import type { Check } from "@/lib/lab/suite-types";
import { inLocale } from "@/lib/text/locale";

const BLANKS = { none: undefined, range: { max: 100 }, language: "en", list: [""], text: "" };

function shapeOf(kind: CheckKind): keyof typeof BLANKS {
  if (kind.startsWith("is-")) return "none";
  if (kind === "language") return kind;
  if (kind.endsWith("-count")) return "range";
  return /-(any|all)$|^word$/.test(kind) ? "list" : "text";
}

function ValueField({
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
  if (shape === "none") return <span className="flex-1" />;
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
      placeholder={shape === "list" ? t.perLine : undefined}
      value={[value].flat().join("\n")}
      onChange={({ target }) => onChange(shape === "list" ? target.value.split("\n") : target.value)}
      onBlur={() => Array.isArray(value) && value.includes("") && onChange(value.filter(Boolean))}
    />
  );
}

function CheckRow({
  check,
  onChange,
  onRemove,
}: {
  check: Check;
  onChange(check: Check): void;
  onRemove(): void;
}): ReactNode {
  const t = useText(suiteText);
  const locale = useLocale();
  const { kind = "contains", negated } = splitType(check.type);
  const retype = (not: boolean, next: CheckKind): void =>
    onChange({
      type: `${not ? "not-" : ""}${next}`,
      value: shapeOf(next) === shapeOf(kind) ? check.value : BLANKS[shapeOf(next)],
    });
  return (
    <li className="flex flex-wrap items-start gap-1.5 max-sm:not-last:border-b max-sm:not-last:pb-1.5">
      <Select
        aria-label={t.sense}
        value={negated ? "not" : ""}
        onChange={(event) => retype(event.target.value === "not", kind)}
      >
        <option value="">{t.must}</option>
        <option value="not">{t.mustNot}</option>
      </Select>
      <Select
        aria-label={t.kind}
        className="w-56 max-sm:w-40 max-sm:flex-auto"
        value={kind}
        onChange={(event) => retype(negated, event.target.value as CheckKind)}
      >
        {CHECK_KINDS.map((one) => (
          <option key={one} value={one}>
            {inLocale(CHECK_NAMES[one], locale)}
          </option>
        ))}
      </Select>
      <ValueField kind={kind} value={check.value} onChange={(value) => onChange({ type: check.type, value })} />
      <IconButton icon={X} label={t.removeCheck} onClick={onRemove} />
    </li>
  );
}

export function CheckList({
  checks,
  onChange,
  children,
}: {
  checks: Check[];
  onChange(checks: Check[]): void;
  children?: ReactNode;
}): ReactNode {
  const t = useText(suiteText);
  return (
    <>
      <ul className="flex flex-col gap-1.5 empty:hidden">
        {checks.map((check, at) => (
          <CheckRow
            key={at}
            check={check}
            onChange={(next) => onChange(checks.with(at, next))}
            onRemove={() => onChange(checks.toSpliced(at, 1))}
          />
        ))}
      </ul>
      <div className="flex flex-wrap items-center justify-between gap-2 text-muted text-xs">
        <Button small look="quiet" icon={Plus} onClick={() => onChange([...checks, { type: "icontains", value: "" }])}>
          {t.addCheck}
        </Button>
        {children}
      </div>
    </>
  );
}
