import { type ComponentProps, createContext, type ReactNode, useContext, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { useLocale, useText } from "@/lib/client/locale";
import { useReplies } from "@/lib/client/queries/runs";
import { labText } from "@/lib/client/translations/lab";
import { sectionText, sectionTitle } from "@/lib/client/translations/sections";
import { sectionOf, variantName } from "@/lib/lab/names";
import type { RunPlan, RunSummary, Trial } from "@/lib/lab/run-types";
import { type Check, checkKey } from "@/lib/lab/suite-types";
import { ReplyCard } from "./reply-card";

/** The replies that a figure was made from. */
export interface Behind {
  variants: string[];
  question?: number;
  round?: number;
  check?: Check;
  status?: Trial["status"];
}

const OpenReplies = createContext<(behind: Behind) => void>(() => undefined);

export function useNames(plan: RunPlan): { variant(id: string): string; section(id: string): string } {
  const locale = useLocale();
  const names = useText(sectionText);
  const section = (id: string): string => sectionTitle(sectionOf(plan, id), names);
  return { section, variant: (id) => variantName(plan, id, locale, section) };
}

function isBehind(trial: Trial, { question, round, check, status }: Behind): boolean {
  if (check && !trial.checks.some((result) => checkKey(result) === checkKey(check))) return false;
  const isKind = status ? trial.status === status : trial.status !== "chatter";
  return isKind && (question ?? trial.question) === trial.question && (round ?? trial.round) === trial.round;
}

function Replies({ run, variant, behind }: { run: RunSummary; variant: string; behind: Behind }): ReactNode {
  const t = useText(labText);
  const query = useReplies(
    run.id,
    run.plan.variants.findIndex(({ id }) => id === variant),
  );
  return (
    <section className="flex min-w-0 flex-col gap-3">
      <h3 className="font-semibold text-base">{useNames(run.plan).variant(variant)}</h3>
      <Loaded query={query}>
        {(all) => {
          const trials = all.filter((trial) => isBehind(trial, behind));
          if (trials.length === 0) return <p className="text-muted">{t.noReplies}</p>;
          return trials.map((trial, index) => <ReplyCard key={index} plan={run.plan} trial={trial} />);
        }}
      </Loaded>
    </section>
  );
}

/** Lets every Figure inside it open this run's replies. */
export function WithReplies({ run, children }: { run: RunSummary; children: ReactNode }): ReactNode {
  const t = useText(labText);
  const [behind, setBehind] = useState<Behind>();
  return (
    <OpenReplies value={setBehind}>
      {children}
      {behind && (
        <Dialog title={t.replies} shape="wide" onClose={() => setBehind(undefined)}>
          <div className="grid gap-4 text-sm md:auto-cols-fr md:grid-flow-col">
            {behind.variants.map((variant) => (
              <Replies key={variant} run={run} variant={variant} behind={behind} />
            ))}
          </div>
        </Dialog>
      )}
    </OpenReplies>
  );
}

export function Figure({
  behind,
  className = "",
  ...button
}: ComponentProps<"button"> & { behind: Behind }): ReactNode {
  const open = useContext(OpenReplies);
  return (
    <button
      type="button"
      onClick={() => open(behind)}
      className={`min-h-6 min-w-6 rounded tabular-nums hover:underline ${className}`}
      {...button}
    />
  );
}
