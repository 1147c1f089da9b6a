import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { PageLink } from "@/components/ui/page-link";
import { useLocale, useText } from "@/lib/client/locale";
import { useRuleReport, useRulesIndex } from "@/lib/client/queries/rules";
import { commonText } from "@/lib/client/translations/common";
import { publishText } from "@/lib/client/translations/publish";
import { rulesText } from "@/lib/client/translations/rules";
import { sumUp } from "@/lib/lab/rules/words";
import { isSameButForGuards } from "@/lib/persona/format";
import type { Outlook } from "@/lib/publish/author-types";
import { inLocale } from "@/lib/text/locale";
import { Fact } from "./fact";
import { LINK } from "./wording";

function Sentence({ persona, source, model }: Outlook): ReactNode {
  const t = useText(publishText);
  const rules = useText(rulesText);
  const { loading } = useText(commonText);
  const locale = useLocale();
  const { data: index, error } = useRulesIndex(persona);
  const { data: report, error: fault } = useRuleReport(index?.runs.check);
  if (index && !index.runs.check) return t.noCheck;
  if (error || fault) return t.unreadCheck;
  if (!index || !report) return loading;
  const link = (
    <PageLink href={`/lab/runs/${report.id}`} className={`${LINK} whitespace-nowrap`}>
      {t.seeCheck}
    </PageLink>
  );
  if (!isSameButForGuards(report.checked, source)) {
    return (
      <>
        {t.otherText} {link}
      </>
    );
  }
  const hasOtherTests = !index.running && report.status !== "running" && index.version !== report.suiteVersion;
  return (
    <>
      <span className={report.rules.some(({ status }) => status === "breaks") ? "font-medium text-danger" : ""}>
        {t.lastCheck(inLocale(sumUp(report), locale))}
      </span>{" "}
      {report.model !== model ? rules.staleModel(report.model) : hasOtherTests && rules.staleTests} {link}
    </>
  );
}

export function LastCheck({ outlook }: { outlook: Outlook }): ReactNode {
  return (
    <Fact icon={ListChecks}>
      <Sentence {...outlook} />
    </Fact>
  );
}
