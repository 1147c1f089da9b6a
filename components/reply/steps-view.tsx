import { Circle, CircleCheck, CircleDot } from "lucide-react";
import { Fragment, memo, type ReactNode } from "react";
import type { Step } from "@/lib/chat/steps";
import { useText } from "@/lib/client/locale";
import { toolText } from "@/lib/client/translations/tools";
import { CallCard } from "./call-card";
import { Reasoning } from "./reasoning";
import { RichText } from "./rich-text";

const PLAN_ICONS = { done: CircleCheck, running: CircleDot, toDo: Circle };

/** `plan` is the result of the `todo` tool: a mark in brackets, then a step, on each line. */
function Plan({ plan }: { plan: string }): ReactNode {
  const t = useText(toolText);
  return (
    <ol aria-label={t.plan} className="flex flex-col gap-1.5 rounded-xl bg-panel px-3 py-2.5 text-[0.93em]">
      {[...plan.matchAll(/^\[(.)\] (.*)/gm)].map(([, mark, text], index) => {
        const state = mark === "x" ? "done" : mark === ">" ? "running" : "toDo";
        const Icon = PLAN_ICONS[state];
        return (
          <li key={index} className={`wrap-anywhere flex gap-2 ${state === "done" ? "text-muted" : ""}`}>
            <Icon
              role="img"
              aria-label={t[state]}
              className={`mt-[0.2em] size-[1.1em] shrink-0 ${state === "toDo" ? "text-muted" : "text-assistant"}`}
            />
            {text}
          </li>
        );
      })}
    </ol>
  );
}

interface StepsProps {
  steps: readonly Step[];
  live: boolean;
  onDecide?(approval: string, approve: boolean): void;
}

export const StepsView = memo(function StepsView({ steps, live, onDecide }: StepsProps): ReactNode {
  const plan = steps
    .flatMap(({ calls }) => calls)
    .findLast(({ call, result }) => call.function.name === "todo" && result?.status === "ok");
  return (
    <>
      {steps.map(({ reasoning, content, calls }, index) => (
        <Fragment key={index}>
          <Reasoning text={reasoning} streaming={false} />
          {content.trim() && <RichText text={content} />}
          {calls.map((record) => (
            <CallCard key={record.call.id} record={record} live={live} onDecide={onDecide} />
          ))}
        </Fragment>
      ))}
      {plan?.result && <Plan plan={plan.result.content} />}
    </>
  );
});
