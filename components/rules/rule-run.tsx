import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/ui/loaded";
import { useLocale } from "@/lib/client/locale";
import { useRuleReport } from "@/lib/client/queries/rules";
import { sumUp } from "@/lib/lab/rules/words";
import { inLocale } from "@/lib/text/locale";
import { CheckResults } from "./check-results";
import { FixResults } from "./fix-results";
import { RunState } from "./run-state";
import { ShortenResults } from "./shorten-results";

/** A check, a fix or a shortening on its page in the Lab. An edit is accepted in the editor. */
export function RuleRun({ id }: { id: string }): ReactNode {
  const locale = useLocale();
  const query = useRuleReport(id);
  const [opened, setOpened] = useState<number | null>();
  return (
    <Loaded query={query}>
      {(report) => (
        <div className="flex max-w-3xl flex-col gap-[1em]">
          <div>
            <p className="font-semibold text-[1.25em] tracking-tight">{inLocale(sumUp(report), locale)}</p>
            <p dir="auto" className="wrap-anywhere text-muted empty:hidden">
              {report.rules[report.fix?.rule ?? -1]?.text}
            </p>
          </div>
          <RunState report={report} fault={query.error} />
          {report.experiment === "check" && <CheckResults report={report} opened={opened} onOpen={setOpened} />}
          {report.fix && <FixResults report={report} fix={report.fix} />}
          {report.experiment === "shorten" && <ShortenResults report={report} />}
        </div>
      )}
    </Loaded>
  );
}
