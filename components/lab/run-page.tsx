"use client";

import { Download, Minimize2, Presentation, Trash2 } from "lucide-react";
import Link from "next/link";
import { useParams, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { RuleRun } from "@/components/rules/rule-run";
import { ModelNotice } from "@/components/settings/model-notice";
import { buttonClass, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Loaded } from "@/components/ui/loaded";
import { Menu } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { usePresenting } from "@/components/ui/use-presenting";
import { api } from "@/lib/client/api";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { isGone, useRun } from "@/lib/client/queries/runs";
import { compareText } from "@/lib/client/translations/compare";
import { labText } from "@/lib/client/translations/lab";
import { describeBriefly, describeSetUp, describeSubject, runTitle } from "@/lib/lab/names";
import { isRulePlan } from "@/lib/lab/run-types";
import { CompareRuns } from "./compare-runs";
import { ResultLead } from "./result-lead";
import { AgainNote, EditPersona, RunAgain } from "./run-actions";
import { RunResults } from "./run-results";

export function RunPage(): ReactNode {
  const t = useText(labText);
  const { present, leave } = useText(compareText);
  const locale = useLocale();
  const router = useRouter();
  const { id } = useParams<{ id: string }>();
  const query = useRun(id);
  const [presenting, setPresenting] = usePresenting();
  const [deleting, setDeleting] = useState(false);
  const gone = isGone(query.error);
  const run = gone ? undefined : query.data;
  const exports = ["HTML", "CSV", "JSON"].map((format) => ({
    label: t.exportAs(format),
    icon: Download,
    run: () => location.assign(`/api/runs/${id}/export?format=${format.toLowerCase()}&language=${locale}`),
  }));
  const actions = (
    <>
      {run && !presenting && <RunAgain key={id} run={run} />}
      {run && !presenting && <EditPersona run={run} />}
      <IconButton
        look="plain"
        icon={presenting ? Minimize2 : Presentation}
        label={presenting ? leave : present}
        onClick={() => setPresenting(!presenting)}
      />
      <Menu
        label={t.more}
        className="size-9!"
        items={[...exports, { label: t.deleteRun, icon: Trash2, danger: true, run: () => setDeleting(true) }]}
      />
    </>
  );
  const remove = (): Promise<void> => api(`/api/runs/${id}`, { method: "DELETE" }).then(() => router.push("/lab"));
  return (
    <Page
      wide
      title={run ? runTitle(run.plan.experiment, run.plan.suite.name, locale) : t.title}
      lead={
        run &&
        [
          run.subject && describeSubject(run.subject, locale),
          describeBriefly(run.plan, locale),
          formatMoment(run.createdAt, locale),
        ]
          .filter(Boolean)
          .join(" · ")
      }
      actions={run && actions}
    >
      {run?.status === "running" && !isRulePlan(run.plan) && run.progress.done === 0 && !query.error && (
        <ModelNotice patient />
      )}
      {run && !presenting && <AgainNote run={run} />}
      <div className={presenting ? "md:text-xl" : "text-[15px]"}>
        {gone ? (
          <Notice
            tone="error"
            actions={
              <Link href="/lab" className={buttonClass({ small: true })}>
                {t.backToLab}
              </Link>
            }
          >
            {query.error?.message}
          </Notice>
        ) : (
          <Loaded query={query}>
            {(loaded) =>
              isRulePlan(loaded.plan) ? (
                <RuleRun id={id} />
              ) : (
                <RunResults run={loaded} fault={query.error?.message} lead={<ResultLead run={loaded} />}>
                  <details className="text-muted">
                    <summary className="w-fit rounded">{t.setUp}</summary>
                    <p className="wrap-anywhere pt-1">{describeSetUp(loaded.plan, locale, loaded.versions)}</p>
                  </details>
                  {!presenting && <CompareRuns run={loaded} />}
                </RunResults>
              )
            }
          </Loaded>
        )}
      </div>
      {deleting && (
        <Confirm action={t.deleteRun} warning={t.deleteWarning} onConfirm={remove} onClose={() => setDeleting(false)} />
      )}
    </Page>
  );
}
