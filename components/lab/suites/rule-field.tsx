import { X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { IconButton } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";

export const GROWING = "field-sizing-content resize-none py-1.5!";

interface RuleFieldProps {
  /** Its accessible name, which begins with the word that is shown. */
  label: string;
  rule: string;
  onChange(rule: string | undefined): void;
}

export function RuleField({ label, rule, onChange }: RuleFieldProps): ReactNode {
  const t = useText(suiteText);
  const id = useId();
  return (
    <div className="flex items-start gap-1.5">
      <label htmlFor={id} className="shrink-0 pr-1 text-muted text-xs leading-9">
        {t.rule}
      </label>
      <Textarea
        id={id}
        rows={1}
        aria-label={label}
        placeholder={t.ruleHint}
        className={`${GROWING} w-0 flex-1`}
        value={rule}
        onChange={({ target }) => onChange(target.value)}
      />
      <IconButton icon={X} label={t.removeRule} onClick={() => onChange(undefined)} />
    </div>
  );
}
