import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/field";
import { useLocale, useText } from "@/lib/client/locale";
import { guardsText } from "@/lib/client/translations/guards";
import { describeCheck } from "@/lib/lab/labels";
import type { Enforceable } from "@/lib/lab/rules/report-types";
import { checkKey, isJudged } from "@/lib/lab/suite-types";
import { Fold } from "./fold";

interface ChoiceProps extends Enforceable {
  /** By `checkKey`. */
  ticked: readonly string[];
  onChange(ticked: string[]): void;
}

function Outlook({ checks, replies }: Enforceable): ReactNode {
  const t = useText(guardsText);
  const verdictsOn = (at: number) => checks.map(({ verdicts }) => verdicts[at] ?? null);
  const held = replies.filter((_, at) => verdictsOn(at).includes(false));
  const passed = replies.filter((_, at) => verdictsOn(at).every(Boolean));
  const known = held.length + passed.length;
  if (checks.length === 0 || known === 0) return null;
  return (
    <div role="status" className="flex flex-col gap-1 rounded-xl bg-panel px-3 py-2">
      {held.length === 0 ? (
        <p className="text-muted">{t.wouldHold(0, known)}</p>
      ) : (
        <Fold title={t.wouldHold(held.length, known)}>
          {held.map(({ asked, text }, at) => (
            <div key={at} className="wrap-anywhere border-warning border-l-2 pl-2.5">
              <p dir="auto" className="line-clamp-2 font-medium text-user">
                {asked}
              </p>
              <p dir="auto" className="whitespace-pre-wrap">
                {text}
              </p>
            </div>
          ))}
        </Fold>
      )}
      {known < replies.length && <p className="text-muted text-xs">{t.unknown(replies.length - known)}</p>}
    </div>
  );
}

/** Which checks a guard enforces, and what those would have done to the last check's replies. */
export function GuardChoice({ checks, replies, ticked, onChange }: ChoiceProps): ReactNode {
  const t = useText(guardsText);
  const locale = useLocale();
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="pb-1 font-medium">{t.checks}</legend>
      {checks.length === 0 && <p className="text-muted">{t.noChecks}</p>}
      {checks.map(({ check, isNarrow }) => {
        const key = checkKey(check);
        return (
          <div key={key}>
            <Checkbox
              checked={ticked.includes(key)}
              onChange={({ target }) =>
                onChange(target.checked ? [...ticked, key] : ticked.filter((one) => one !== key))
              }
            >
              <span className="wrap-anywhere min-w-0">{describeCheck(check, locale)}</span>
            </Checkbox>
            {isNarrow && <p className="pl-6 text-warning text-xs">{t.narrow}</p>}
            {isJudged(check) && <p className="pl-6 text-muted text-xs">{t.judged}</p>}
          </div>
        );
      })}
      {checks.length > 0 && checks.every(({ isNarrow }) => isNarrow) && (
        <p className="text-muted text-xs">{t.allNarrow}</p>
      )}
      <Outlook replies={replies} checks={checks.filter(({ check }) => ticked.includes(checkKey(check)))} />
    </fieldset>
  );
}
