"use client";

import type { ReactNode } from "react";
import { ExperimentView } from "@/components/lessons/experiment-view";
import { useExperiment } from "@/components/lessons/use-experiment";
import { ModelNotice } from "@/components/settings/model-notice";
import { useTeachTabs } from "@/components/shell/teach-tabs";
import { Page } from "@/components/ui/page";
import type { WorkbenchExperiment } from "@/lib/classroom/lesson-format";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { workbenchText } from "@/lib/client/translations/workbench";

/** In English for everyone, since the tiny model cannot write Chinese. */
const FIRST_LIST: WorkbenchExperiment = {
  kind: "workbench",
  max_tokens: 400,
  messages: [
    { role: "system", content: "Your name is Alex. You are a terse technical assistant.", off: false },
    { role: "user", content: "Who are you?", off: false },
  ],
};

export function WorkbenchPage(): ReactNode {
  const t = useText(workbenchText);
  const isOwner = useRole() === "owner";
  return (
    <Page wide title={t.workbench} lead={t.lead} tabs={useTeachTabs()}>
      <div className="text-[15px]">
        <ExperimentView state={useExperiment(FIRST_LIST)} />
      </div>
      {isOwner && <ModelNotice />}
    </Page>
  );
}
