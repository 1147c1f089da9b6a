import type { ReactNode } from "react";
import { DiffView } from "@/components/persona/diff-view";
import { Checkbox } from "@/components/ui/field";
import { useLocale, useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { rulesText } from "@/lib/client/translations/rules";
import { isAccepted } from "@/lib/lab/rules/plan-types";
import type { RuleReport } from "@/lib/lab/rules/report-types";
import { describeGrounds } from "@/lib/lab/rules/words";
import { inLocale } from "@/lib/text/locale";
import { Fold } from "./fold";
import { Remarks } from "./run-state";

interface ShortenProps {
  report: RuleReport;
  /** Where the author can choose among the cuts. */
  choice?: { rules: readonly number[]; onChange(rules: number[]): void };
}

function Lines({ title, lines }: { title: string; lines: { text?: string; note?: string }[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <section>
      <h3 className="font-medium">{title}</h3>
      <ul className="wrap-anywhere flex list-disc flex-col gap-1 pt-1 pl-5">
        {lines.map(({ text, note }, at) => (
          <li key={at} dir="auto">
            {text}
            {note && <span className="block text-[0.9em] text-muted">{note}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ShortenResults({ report, choice }: ShortenProps): ReactNode {
  const t = useText(rulesText);
  const { tokens } = useText(commonText);
  const locale = useLocale();
  const { rules, cuts, checked, source } = report;
  if (!cuts) return <Remarks report={report} />;
  const offered = cuts
    .filter(isAccepted)
    .flatMap((cut) => rules.slice(cut.rule, cut.rule + 1).map((rule) => ({ ...rule, saves: cut.tokens })));
  const kept = cuts
    .filter((cut) => !isAccepted(cut))
    .map(({ rule, neededFor, unproven }) => ({
      text: rules[rule]?.text,
      note: unproven ? t.unproven : t.neededFor(rules[neededFor ?? -1]?.text ?? t.otherTests),
    }));
  return (
    <>
      {choice && offered.length > 0 && (
        <fieldset className="flex min-w-0 flex-col gap-2">
          <legend className="pb-2 text-muted">{t.choose}</legend>
          {offered.map((rule) => (
            <Checkbox
              key={rule.rule}
              checked={choice.rules.includes(rule.rule)}
              onChange={({ target }) =>
                choice.onChange(
                  target.checked ? [...choice.rules, rule.rule] : choice.rules.filter((other) => other !== rule.rule),
                )
              }
            >
              <span dir="auto" className="wrap-anywhere min-w-0 flex-1">
                {rule.text}
                <span className="block text-[0.9em] text-muted">{inLocale(describeGrounds(rule), locale)}</span>
              </span>
              <span className="shrink-0 text-muted tabular-nums">{tokens(`${rule.saves}`)}</span>
            </Checkbox>
          ))}
        </fieldset>
      )}
      {source !== checked && (
        <Fold title={t.allCuts} open>
          <DiffView before={checked} after={source} />
        </Fold>
      )}
      <Lines title={t.kept} lines={kept} />
      <Lines title={t.untested} lines={rules.filter(({ status }) => status === "untested")} />
      <Remarks report={report} />
    </>
  );
}
