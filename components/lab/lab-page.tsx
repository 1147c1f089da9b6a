"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Loaded } from "@/components/ui/loaded";
import { Card, Page } from "@/components/ui/page";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { useRuns } from "@/lib/client/queries/runs";
import { useSuites } from "@/lib/client/queries/suites";
import { labText } from "@/lib/client/translations/lab";
import { suiteText } from "@/lib/client/translations/suites";
import { runTitle } from "@/lib/lab/labels";
import { NewRun } from "./new-run";
import { SuiteList } from "./suites/suite-list";

export function LabPage(): ReactNode {
  const t = useText(labText);
  const { noSuites } = useText(suiteText);
  const locale = useLocale();
  return (
    <Page title={t.title} lead={t.lead}>
      <Card title={t.newRun}>
        <Loaded query={useSuites()}>
          {(suites) =>
            suites[0] ? <NewRun suites={suites} first={suites[0]} /> : <p className="text-muted">{noSuites}</p>
          }
        </Loaded>
        <p className="border-t pt-3 text-muted text-xs leading-relaxed">{t.influence}</p>
      </Card>
      <Card title={t.runs}>
        <Loaded query={useRuns()}>
          {(runs) =>
            runs.length === 0 ? (
              <p className="text-muted">{t.noRuns}</p>
            ) : (
              <ul className="-mx-2 max-h-96 overflow-y-auto">
                {runs.map(({ id, plan, status, progress, createdAt }) => (
                  <li key={id}>
                    <Link
                      href={`/lab/runs/${id}`}
                      prefetch={false}
                      className="flex flex-wrap items-baseline justify-between gap-x-3 rounded-lg p-2 hover:bg-hover"
                    >
                      <span className="font-medium">{runTitle(plan, locale)}</span>
                      <span className="text-muted text-xs">
                        {[
                          plan.variants[0]?.modelName,
                          status === "running" ? t.progress(progress.done, progress.total) : t[status],
                          formatMoment(createdAt, locale),
                        ].join(" · ")}
                      </span>
                    </Link>
                  </li>
                ))}
              </ul>
            )
          }
        </Loaded>
      </Card>
      <SuiteList />
    </Page>
  );
}
