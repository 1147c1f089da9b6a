import type { ReactNode } from "react";
import { DiffView } from "@/components/persona/diff-view";
import { useLocale, useText } from "@/lib/client/locale";
import { rulesText } from "@/lib/client/translations/rules";
import type { Pairs, Proof } from "@/lib/lab/rules/plan-types";
import type { FixFindings, RuleReport } from "@/lib/lab/rules/report-types";
import { describePairs, EDIT_NAMES } from "@/lib/lab/rules/words";
import { inLocale } from "@/lib/text/locale";
import { Fold } from "./fold";
import { Remarks } from "./run-state";
import { BeforeAndAfter } from "./shown-reply";

function Scores({ title, rows }: { title: string; rows: { name: string; note?: string; pairs: Pairs }[] }): ReactNode {
  const locale = useLocale();
  const colour = ({ before, after }: Pairs): string =>
    after < before ? "text-danger" : after > before ? "text-success" : "text-muted";
  return (
    <table className="w-full empty:hidden">
      <caption className="pb-1 text-left font-medium">{title}</caption>
      <tbody>
        {rows.map(({ name, note, pairs }, at) => (
          <tr key={at} className="border-t align-top">
            <th scope="row" dir="auto" className="wrap-anywhere py-1.5 pr-3 text-start font-normal">
              {name}
              {note && <span className="block text-danger">{note}</span>}
            </th>
            <td className={`whitespace-nowrap py-1.5 text-right tabular-nums ${colour(pairs)}`}>
              {inLocale(describePairs(pairs), locale)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Proven({ report, proof: { tokens, others } }: { report: RuleReport; proof: Proof }): ReactNode {
  const t = useText(rulesText);
  const untested = report.rules.filter(({ tests }) => tests === 0).length;
  return (
    <>
      <DiffView before={report.checked} after={report.source} />
      <p>{tokens.after > tokens.before ? t.cost(tokens.before, tokens.after) : t.sameCost}</p>
      {others.length > 0 && (
        <Scores
          title={t.others}
          rows={others.map((pairs) => ({ name: report.rules[pairs.rule ?? -1]?.text ?? t.otherTests, pairs }))}
        />
      )}
      {untested > 0 && <p className="text-muted">{t.untestedOthers(untested)}</p>}
    </>
  );
}

export function FixResults({ report, fix }: { report: RuleReport; fix: FixFindings }): ReactNode {
  const t = useText(rulesText);
  const locale = useLocale();
  const { ending, proof, attempts, tests, replies } = fix;
  const tried = attempts.map(({ kind, seen, harms }) => ({
    name: inLocale(EDIT_NAMES[kind], locale),
    note: harms === undefined ? undefined : t.harms(report.rules[harms ?? -1]?.text ?? t.otherTests),
    pairs: seen,
  }));
  return (
    <>
      {ending === "fixed" && proof && <Proven report={report} proof={proof} />}
      {tests && replies.length > 0 && (
        <Fold title={t.unseen(tests.unseen)} open={ending === "fixed"}>
          {replies.map((pair) => (
            <BeforeAndAfter key={`${pair.after.question}.${pair.after.sample}`} run={report.id} pair={pair} />
          ))}
        </Fold>
      )}
      {tried.length > 0 && <Scores title={t.tried} rows={tried} />}
      <Remarks report={report} />
    </>
  );
}
