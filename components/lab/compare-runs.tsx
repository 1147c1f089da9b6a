import { type ReactNode, useState } from "react";
import { Field, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { useRun, useRunDifferences, useRuns } from "@/lib/client/queries/runs";
import { labText } from "@/lib/client/translations/lab";
import { describeSubject, runTitle } from "@/lib/lab/names";
import { isRuleKind } from "@/lib/lab/rules/plan-types";
import type { RunSummary } from "@/lib/lab/run-types";
import { Verdicts } from "./effect-results";
import { useNames } from "./figure";
import { Notes } from "./notes";
import { OlderRuns } from "./run-list";

function Against({ run, other }: { run: RunSummary; other: RunSummary }): ReactNode {
  const t = useText(labText);
  const [own, theirs] = [useNames(run.plan).variant, useNames(other.plan).variant];
  return (
    <Loaded query={useRunDifferences(other.id, run.id, useLocale())}>
      {(all) => {
        if (all.length === 0) return <p className="text-muted">{t.nothingShared}</p>;
        // Like is compared with like, where the runs share a variant.
        const alike = all.filter(({ from, to }) => from === to);
        const shown = alike.some(({ to }) => to !== "none") ? alike : all;
        const changes = [...new Set(shown.flatMap((one) => one.changes))];
        return (
          <>
            {changes.length > 0 ? <Notes notes={changes} /> : <p className="text-muted">{t.sameSetUp}</p>}
            <Verdicts
              differences={shown.flatMap(({ verdict, ...one }) =>
                verdict === "incomparable" ? [] : { ...one, verdict },
              )}
              namesOf={({ from, to }) => [t.other(theirs(from)), own(to)]}
              behindOf={({ to }) => ({ variants: [to] })}
            />
          </>
        );
      }}
    </Loaded>
  );
}

export function CompareRuns({ run }: { run: RunSummary }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const others = useRuns().data?.filter(({ id, experiment }) => id !== run.id && !isRuleKind(experiment)) ?? [];
  const [chosen, setChosen] = useState("");
  const other = useRun(chosen || undefined);
  if (others.length === 0) return null;
  return (
    <>
      <div className="flex flex-wrap items-end gap-2">
        <Field label={t.against} className="w-full max-w-md">
          {(control) => (
            <Select {...control} value={chosen} onChange={(event) => setChosen(event.target.value)}>
              <option value="">{t.chooseRun}</option>
              {others.map(({ id, experiment, suite, subject, createdAt }) => (
                <option key={id} value={id}>
                  {[
                    runTitle(experiment, suite, locale),
                    subject && describeSubject(subject, locale),
                    formatMoment(createdAt, locale),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </option>
              ))}
            </Select>
          )}
        </Field>
        <OlderRuns />
      </div>
      {chosen && <Loaded query={other}>{(loaded) => <Against run={run} other={loaded} />}</Loaded>}
    </>
  );
}
