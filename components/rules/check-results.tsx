import type { ReactNode } from "react";
import { DiffView } from "@/components/persona/diff-view";
import { useLocale, useText } from "@/lib/client/locale";
import { rulesText } from "@/lib/client/translations/rules";
import type { Changes, RuleReport } from "@/lib/lab/rules/report-types";
import { describeChanges } from "@/lib/lab/rules/words";
import { inLocale } from "@/lib/text/locale";
import { Fold } from "./fold";
import { type RuleActions, RuleList } from "./rule-list";
import { Remarks } from "./run-state";
import { BeforeAndAfter } from "./shown-reply";

function WhatChanged({ report, changes }: { report: RuleReport; changes: Changes }): ReactNode {
  const t = useText(rulesText);
  const { replies, fixed, broke, compared, source, model } = changes;
  return (
    <div className="flex flex-col gap-2 border-b pb-3">
      <div>
        <p className="font-semibold">{inLocale(describeChanges(changes), useLocale())}</p>
        <p className="text-[0.9em] text-muted">
          {t.since(compared)} {model !== report.model && t.otherModel(model)}
        </p>
      </div>
      {replies.map((pair) => (
        <div key={`${pair.rule}.${pair.after.question}`}>
          <p dir="auto" className="line-clamp-1 text-[0.9em] text-muted">
            {report.rules[pair.rule]?.text}
          </p>
          <BeforeAndAfter run={report.id} pair={pair} />
        </div>
      ))}
      {fixed + broke > replies.length && <p className="text-muted">{t.more(fixed + broke - replies.length)}</p>}
      {source !== report.checked && (
        <Fold title={t.whatChanged} open={replies.length > 0}>
          <DiffView before={source} after={report.checked} />
        </Fold>
      )}
    </div>
  );
}

export function CheckResults({ report, ...actions }: RuleActions & { report: RuleReport }): ReactNode {
  return (
    <>
      {report.changes && <WhatChanged report={report} changes={report.changes} />}
      <RuleList report={report} {...actions} />
      <Remarks report={report} />
    </>
  );
}
