import type { ReactNode } from "react";
import { RunResults } from "@/components/lab/run-results";
import { RoleBlock } from "@/components/reply/sent-messages";
import type { LabExperiment } from "@/lib/classroom/lesson-format";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import type { RunDetail } from "@/lib/lab/run-types";
import { Veil } from "./cell-reply";
import { COLUMN, COLUMNS } from "./columns-view";
import { LabSlide } from "./lab-slide";

/** The Lab calls any text that comes with a request a draft, which a lesson's columns are not. */
function withPlainNames(run: RunDetail): RunDetail {
  const variants = run.plan.variants.map(({ persona, ...variant }) => ({
    ...variant,
    persona: persona && { ...persona, origin: "saved" as const },
  }));
  return { ...run, plan: { ...run.plan, variants } };
}

interface LabProps {
  experiment: LabExperiment;
  run?: RunDetail;
  fault?: string;
  hidden: boolean;
  presenting: boolean;
}

export function LabView({ experiment, run, fault, hidden, presenting }: LabProps): ReactNode {
  const t = useText(lessonText);
  const hasResults = run && !hidden;
  // A run that went wrong needs the Lab's own message, and its button to go on.
  const isBrief = presenting && !fault && (run?.status === "running" || run?.status === "done");
  return (
    <>
      <div className={`${COLUMNS} ${hasResults ? "in-data-presenting:hidden" : ""}`}>
        {experiment.columns.map(({ label, system }, index) => (
          <div key={index} className={COLUMN}>
            <h3 className="font-semibold">{label}</h3>
            <div className="text-[0.8em]">
              {system ? <RoleBlock speaker="system">{system}</RoleBlock> : <p className="text-muted">{t.noSystem}</p>}
            </div>
          </div>
        ))}
      </div>
      {hidden && <Veil />}
      {hasResults &&
        (isBrief ? <LabSlide run={withPlainNames(run)} /> : <RunResults run={withPlainNames(run)} fault={fault} />)}
    </>
  );
}
