"use client";

import { ListOrdered, Plus, Presentation } from "lucide-react";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { HandoutButton } from "@/components/handout/handout-button";
import { LessonsHeader } from "@/components/lessons/lessons-header";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { minutesOf, type Plan } from "@/lib/classroom/plans/format";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { planHref, usePlan } from "@/lib/client/queries/plans";
import { lessonText } from "@/lib/client/translations/lessons";
import { planText } from "@/lib/client/translations/plans";
import { PlanSettings } from "./plan-settings";
import { PlanSteps } from "./plan-steps";
import { StepPicker } from "./step-picker";

function Total({ plan }: { plan: Plan }): ReactNode {
  const t = useText(planText);
  const { size } = useText(lessonText);
  const left = plan.period === undefined || plan.steps.length === 0 ? 0 : plan.period - minutesOf(plan);
  const untimed = plan.steps.filter(({ step }) => step.minutes === 0).length;
  return (
    <div role="status" className="min-w-0 flex-1 basis-60 text-muted leading-relaxed">
      <p className="font-semibold text-2xl text-ink tabular-nums tracking-tight">
        {size(plan.steps.length, minutesOf(plan))}
      </p>
      {left !== 0 && <p className={left < 0 ? "text-danger" : ""}>{left < 0 ? t.over(-left) : t.left(left)}</p>}
      {untimed > 0 && <p>{t.untimed(untimed)}</p>}
    </div>
  );
}

function Builder({ plan }: { plan: Plan }): ReactNode {
  const t = useText(planText);
  const { present } = useText(lessonText);
  const go = useGo();
  const [isPicking, setPicking] = useState(false);
  const isEmpty = plan.steps.length === 0;
  return (
    <>
      <div className="flex flex-wrap items-start gap-3">
        <Total plan={plan} />
        <div className="flex flex-wrap gap-2">
          <Button icon={Plus} look={isEmpty ? "primary" : "plain"} onClick={() => setPicking(true)}>
            {t.addSteps}
          </Button>
          {!isEmpty && (
            <Button look="primary" icon={Presentation} onClick={() => go(`${planHref(plan.id)}/play?present`)}>
              {present}
            </Button>
          )}
        </div>
      </div>
      {plan.missing.length > 0 && <Notice tone="warning">{t.someMissing(plan.missing.length)}</Notice>}
      {plan.warnings?.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {isEmpty && plan.missing.length === 0 ? <Empty icon={ListOrdered}>{t.empty}</Empty> : <PlanSteps plan={plan} />}
      <PlanSettings plan={plan} />
      <p className="text-muted leading-relaxed">{t.advice}</p>
      {isPicking && <StepPicker plan={plan} onClose={() => setPicking(false)} />}
    </>
  );
}

export function PlanPage(): ReactNode {
  const id = decodeURIComponent(useParams<{ id: string }>().id);
  const query = usePlan(id);
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <LessonsHeader title={query.data?.title ?? id}>
        {Boolean(query.data?.steps.length) && <HandoutButton compact plan={id} />}
      </LessonsHeader>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className="mx-auto flex max-w-[52rem] flex-col gap-5 px-4 pt-5 pb-12 md:px-8 md:pt-8">
          {query.data && query.error && <Notice tone="error">{query.error.message}</Notice>}
          <Loaded query={query}>{(plan) => <Builder plan={plan} />}</Loaded>
        </div>
      </div>
    </main>
  );
}
