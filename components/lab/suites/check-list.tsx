import { Plus, TextQuote, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { useLocale, useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";
import { CHECK_KINDS, type CheckKind, splitType } from "@/lib/lab/checks/kinds";
import { CHECK_NAMES } from "@/lib/lab/labels";
import type { Check } from "@/lib/lab/suite-types";
import { inLocale } from "@/lib/text/locale";
import { CheckExamples } from "./check-examples";
import { RuleField } from "./rule-field";
import { BLANKS, shapeOf, ValueField } from "./value-field";

function CheckRow({
  check,
  question,
  onChange,
  onRemove,
}: {
  check: Check;
  question: string;
  onChange(check: Check): void;
  onRemove(): void;
}): ReactNode {
  const t = useText(suiteText);
  const locale = useLocale();
  const { kind = "contains", negated } = splitType(check.type);
  const retype = (not: boolean, next: CheckKind): void =>
    onChange({
      ...check,
      type: `${not ? "not-" : ""}${next}`,
      value: shapeOf(next) === shapeOf(kind) ? check.value : BLANKS[shapeOf(next)],
    });
  return (
    <li className="flex flex-col gap-1.5 max-sm:not-last:border-b max-sm:not-last:pb-1.5">
      <div className="flex flex-wrap items-start gap-1.5">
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
          className={`w-56 max-sm:flex-auto ${shapeOf(kind) === "none" ? "max-sm:w-24" : "max-sm:w-40"}`}
          value={kind}
          onChange={(event) => retype(negated, event.target.value as CheckKind)}
        >
          {CHECK_KINDS.map((one) => (
            <option key={one} value={one}>
              {inLocale(CHECK_NAMES[one], locale)}
            </option>
          ))}
        </Select>
        <ValueField kind={kind} value={check.value} onChange={(value) => onChange({ ...check, value })} />
        <span className="ml-auto flex">
          <IconButton
            icon={TextQuote}
            label={t.addCheckRule}
            disabled={check.rule !== undefined}
            onClick={() => onChange({ ...check, rule: "" })}
          />
          <IconButton icon={X} label={t.removeCheck} onClick={onRemove} />
        </span>
      </div>
      <div className="ml-1 flex flex-col gap-1 border-l pl-2.5 empty:hidden">
        {check.rule !== undefined && (
          <RuleField label={t.ruleOfCheck} rule={check.rule} onChange={(rule) => onChange({ ...check, rule })} />
        )}
        {kind === "ask" && (
          <CheckExamples
            examples={check.examples}
            question={question}
            onChange={(examples) => onChange({ ...check, examples })}
          />
        )}
      </div>
    </li>
  );
}

export function CheckList({
  checks,
  question = "",
  onChange,
  children,
}: {
  checks: Check[];
  /** Absent for the checks on every reply. */
  question?: string;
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
            question={question}
            onChange={(next) => onChange(checks.with(at, next))}
            onRemove={() => onChange(checks.toSpliced(at, 1))}
          />
        ))}
      </ul>
      <div className="flex flex-wrap items-center gap-x-1 text-muted text-xs">
        <Button small look="quiet" icon={Plus} onClick={() => onChange([...checks, { type: "icontains", value: "" }])}>
          {t.addCheck}
        </Button>
        {children}
      </div>
    </>
  );
}
