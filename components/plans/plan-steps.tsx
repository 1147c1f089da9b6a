import { ArrowDown, ArrowUp, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { PageLink } from "@/components/ui/page-link";
import type { Plan } from "@/lib/classroom/plans/format";
import { useText } from "@/lib/client/locale";
import { changePlan, type Entry, entriesOf, planHref } from "@/lib/client/queries/plans";
import { toast, toastError } from "@/lib/client/toasts";
import { lessonText } from "@/lib/client/translations/lessons";
import { planText } from "@/lib/client/translations/plans";
import { keyOf, moved, putBack, removed, titleOf } from "./edits";

export function PlanSteps({ plan }: { plan: Plan }): ReactNode {
  const t = useText(planText);
  const { minutes } = useText(lessonText);
  const list = useRef<HTMLOListElement>(null);
  const [lastMoved, setLastMoved] = useState<string>();
  const entries = entriesOf(plan);
  const announced = entries.find((entry) => keyOf(entries, entry) === lastMoved);

  const move = (key: string, direction: 1 | -1): void => {
    changePlan(plan.id, moved(key, direction)).then(() => setLastMoved(key), toastError);
  };
  const remove = async (key: string, entry: Entry): Promise<void> => {
    const rows = list.current?.children;
    const neighbour = rows?.[entry.position + 1] ?? rows?.[entry.position - 1];
    await changePlan(plan.id, removed(key));
    neighbour?.querySelector<HTMLElement>("button:last-child")?.focus();
    toast(t.removed(titleOf(entry)), () => changePlan(plan.id, putBack(key, entry)));
  };

  return (
    <>
      <ol ref={list} aria-label={t.steps} className="divide-y rounded-2xl border bg-raised">
        {entries.map((entry, at) => {
          const [key, title] = [keyOf(entries, entry), titleOf(entry)];
          return (
            <li key={key} className="flex items-center gap-0.5 py-2 pr-2 pl-4">
              <span className="w-7 shrink-0 self-start text-muted tabular-nums">{at + 1}</span>
              {"step" in entry ? (
                <div className="wrap-anywhere min-w-0 flex-1">
                  <PageLink
                    href={`${planHref(plan.id)}/play?step=${plan.steps.indexOf(entry) + 1}`}
                    className="rounded font-medium hover:underline"
                  >
                    {title}
                  </PageLink>
                  <p className="text-muted text-xs">
                    {entry.lessonTitle}
                    {entry.step.minutes > 0 && ` · ${minutes(entry.step.minutes)}`}
                  </p>
                </div>
              ) : (
                <div className="wrap-anywhere min-w-0 flex-1">
                  <p className="font-medium text-muted line-through">{title}</p>
                  <p className="text-danger text-xs">{entry.reason}</p>
                </div>
              )}
              <IconButton
                small
                data-repeats
                icon={ArrowUp}
                label={t.up(title)}
                disabled={at === 0}
                onClick={() => move(key, -1)}
              />
              <IconButton
                small
                data-repeats
                icon={ArrowDown}
                label={t.down(title)}
                disabled={at === entries.length - 1}
                onClick={() => move(key, 1)}
              />
              <IconButton small icon={X} label={t.remove(title)} onClick={() => remove(key, entry).catch(toastError)} />
            </li>
          );
        })}
      </ol>
      <p role="status" className="sr-only">
        {announced && t.moved(titleOf(announced), announced.position + 1)}
      </p>
    </>
  );
}
