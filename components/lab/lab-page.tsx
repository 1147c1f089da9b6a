"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/ui/loaded";
import { Card, Page } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { useSuites } from "@/lib/client/queries/suites";
import { labText } from "@/lib/client/translations/lab";
import { suiteText } from "@/lib/client/translations/suites";
import { NewRun } from "./new-run";
import { RunList } from "./run-list";
import { SuiteList } from "./suites/suite-list";

export function LabPage(): ReactNode {
  const t = useText(labText);
  const { noSuites } = useText(suiteText);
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
        <RunList />
      </Card>
      <SuiteList />
    </Page>
  );
}
