import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/lib/client/locale";
import { labText } from "@/lib/client/translations/lab";
import { leadOf } from "@/lib/lab/lead";
import { measuredIn } from "@/lib/lab/measured";
import type { RunView } from "@/lib/lab/run-types";
import { Figure, useNames } from "./figure";
import { ReplyCard } from "./reply-card";

const TONES = {
  pass: { Icon: CircleCheck, colour: "text-success" },
  fail: { Icon: CircleX, colour: "text-danger" },
  none: { Icon: CircleDashed, colour: "text-muted" },
};
const LARGE = "font-semibold text-[1.35em] tracking-tight";

/** The answer in one sentence, and the first replies that failed. It stands inside `WithReplies`. */
export function ResultLead({ run }: { run: RunView }): ReactNode {
  const { plan, failures } = run;
  const t = useText(labText);
  const names = useNames(plan);
  const { tone, failed, tally, finding } = leadOf(run, useLocale(), ({ id }) => names.section(id));
  const { Icon, colour } = TONES[tone];
  const variants = [plan.variants[measuredIn(plan)]?.id ?? ""];
  return (
    <section aria-label={t.result} className="flex flex-col gap-[0.7em]">
      {finding && <h2 className={`wrap-anywhere ${LARGE}`}>{finding}</h2>}
      <h2 className={`wrap-anywhere flex gap-[0.4em] ${colour} ${finding ? "font-medium" : LARGE}`}>
        <Icon aria-hidden className="h-[1lh] w-[1.1em] shrink-0" />
        {tally}
      </h2>
      {failures.map((trial, at) => (
        <ReplyCard key={at} brief plan={plan} trial={trial} />
      ))}
      {tone !== "none" && (
        <Figure behind={{ variants, status: failed ? "fail" : "pass" }} className="link w-fit">
          {failed ? t.readFailed : t.readPassed}
        </Figure>
      )}
    </section>
  );
}
