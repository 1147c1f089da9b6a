import { Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { TitleDialog } from "@/components/lesson-editor/title-dialog";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Menu } from "@/components/ui/menu";
import type { PlanSummary } from "@/lib/classroom/plans/format";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { restoreTrashed } from "@/lib/client/queries/lesson-files";
import { deletePlan, planHref, startPlan, usePlans } from "@/lib/client/queries/plans";
import { toast } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";
import { lessonText } from "@/lib/client/translations/lessons";
import { planText } from "@/lib/client/translations/plans";

function PlanRow({ id, title, steps, minutes, missing, error }: PlanSummary): ReactNode {
  const t = useText(planText);
  const words = useText(ownLessonText);
  const common = useText(commonText);
  const { size } = useText(lessonText);
  const remove = async (): Promise<void> => {
    const { receipt } = await deletePlan(id);
    toast(words.deleted(title), () => restoreTrashed(receipt));
  };
  return (
    <li className="hover:bg-hover">
      <section aria-label={title} className="flex items-start">
        <Link
          href={planHref(id)}
          className="-outline-offset-2 wrap-anywhere flex min-w-0 flex-1 flex-wrap justify-between gap-x-3 gap-y-0.5 py-3 pr-2 pl-4"
        >
          <span className="font-semibold">{title}</span>
          {error ? (
            <span className="w-full text-danger leading-relaxed">{error}</span>
          ) : (
            <span className="text-muted tabular-nums">
              {size(steps, minutes)}
              {missing > 0 && <span className="text-danger"> · {t.missing(missing)}</span>}
            </span>
          )}
        </Link>
        <Menu
          label={words.actionsFor(title)}
          className="mt-2 mr-2"
          items={[{ label: common.delete, icon: Trash2, danger: true, run: remove }]}
        />
      </section>
    </li>
  );
}

export function PlanList(): ReactNode {
  const t = useText(planText);
  const go = useGo();
  const [isNaming, setNaming] = useState(false);
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0 flex-1 basis-48">
          <h2 className="font-semibold text-lg tracking-tight">{t.plans}</h2>
          <p className="text-muted leading-relaxed">{t.lead}</p>
        </div>
        <Button icon={Plus} onClick={() => setNaming(true)}>
          {t.newPlan}
        </Button>
      </div>
      <Loaded query={usePlans()}>
        {(plans) =>
          plans.length === 0 ? (
            <p className="text-muted">{t.none}</p>
          ) : (
            <ul className="divide-y overflow-hidden rounded-2xl border bg-raised">
              {plans.map((plan) => (
                <PlanRow key={plan.id} {...plan} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {isNaming && (
        <TitleDialog
          heading={t.newPlan}
          onCreate={async (title) => go(planHref((await startPlan(title)).id))}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
