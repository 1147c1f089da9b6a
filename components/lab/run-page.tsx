"use client";

import { Download, Minimize2, Presentation, Trash2 } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ModelNotice } from "@/components/settings/model-notice";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Field, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Menu } from "@/components/ui/menu";
import { Page } from "@/components/ui/page";
import { usePresenting } from "@/components/ui/use-presenting";
import { api } from "@/lib/client/api";
import { formatMoment } from "@/lib/client/compare/moment";
import { type Text, useLocale, useText } from "@/lib/client/locale";
import { useRun, useRunDifferences, useRuns } from "@/lib/client/queries/runs";
import { compareText } from "@/lib/client/translations/compare";
import { labText } from "@/lib/client/translations/lab";
import { runTitle } from "@/lib/lab/labels";
import type { RunPlan, RunSummary } from "@/lib/lab/run-types";
import { Differences } from "./effect-results";
import { useNames } from "./figure";
import { RunResults } from "./run-results";

function Against({ run, other }: { run: RunSummary; other: RunSummary }): ReactNode {
  const t = useText(labText);
  const [own, theirs] = [useNames(run.plan).variant, useNames(other.plan).variant];
  return (
    <Loaded query={useRunDifferences(other.id, run.id)}>
      {(all) => {
        // Like is compared with like, where the runs share a variant.
        const alike = all.filter(({ from, to }) => from === to);
        if (all.length === 0) return <p className="text-muted">{t.nothingShared}</p>;
        return (
          <Differences
            title={t.against}
            differences={alike.some(({ to }) => to !== "none") ? alike : all}
            namesOf={({ from, to }) => [t.other(theirs(from)), own(to)]}
            behindOf={({ to }) => ({ variants: [to] })}
          />
        );
      }}
    </Loaded>
  );
}

function CompareRuns({ run }: { run: RunSummary }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const others = useRuns().data?.filter(({ id }) => id !== run.id) ?? [];
  const [chosen, setChosen] = useState("");
  const other = others.find(({ id }) => id === chosen);
  if (others.length === 0) return null;
  return (
    <>
      <Field label={t.against} className="max-w-md">
        {(control) => (
          <Select {...control} value={chosen} onChange={(event) => setChosen(event.target.value)}>
            <option value="">{t.chooseRun}</option>
            {others.map(({ id, plan, createdAt }) => (
              <option key={id} value={id}>{`${runTitle(plan, locale)} · ${formatMoment(createdAt, locale)}`}</option>
            ))}
          </Select>
        )}
      </Field>
      {other && <Against run={run} other={other} />}
    </>
  );
}

function describeSetUp({ variants, suite, samples, drift, sampling }: RunPlan, t: Text<typeof labText>): string {
  const facts = [
    ...variants.map(({ modelName }) => modelName),
    ...variants.map(({ persona }) => persona && `${persona.name} ${persona.version.slice(0, 7)}`),
    drift ? t.conversations(samples, drift.rounds) : t.size(suite.tests.length, samples),
    ...(["temperature", "max_tokens"] as const).map(
      (key) => sampling[key] !== undefined && `${t[key]} ${sampling[key]}`,
    ),
    sampling.reasoning_effort && `reasoning_effort ${sampling.reasoning_effort}`,
  ];
  return [...new Set(facts)].filter(Boolean).join(" · ");
}

export function RunPage(): ReactNode {
  const t = useText(labText);
  const { present, leave } = useText(compareText);
  const locale = useLocale();
  const router = useRouter();
  const { id } = useParams<{ id: string }>();
  const query = useRun(id);
  const [presenting, setPresenting] = usePresenting();
  const [deleting, setDeleting] = useState(false);
  const run = query.data;
  const exports = ["HTML", "CSV", "JSON"].map((format) => ({
    label: t.exportAs(format),
    icon: Download,
    run: () => location.assign(`/api/runs/${id}/export?format=${format.toLowerCase()}&language=${locale}`),
  }));
  const actions = (
    <>
      <Button icon={presenting ? Minimize2 : Presentation} onClick={() => setPresenting(!presenting)}>
        {presenting ? leave : present}
      </Button>
      <Menu
        label={t.more}
        className="size-9!"
        items={[...exports, { label: t.deleteRun, icon: Trash2, danger: true, run: () => setDeleting(true) }]}
      />
    </>
  );
  const remove = (): Promise<void> => api(`/api/runs/${id}`, { method: "DELETE" }).then(() => router.push("/lab"));
  return (
    <Page
      wide
      title={run ? runTitle(run.plan, locale) : t.title}
      lead={run && `${describeSetUp(run.plan, t)} · ${formatMoment(run.createdAt, locale)}`}
      actions={run && actions}
    >
      {run?.status === "running" && run.progress.done === 0 && <ModelNotice patient />}
      <div className={presenting ? "md:text-xl" : "text-[15px]"}>
        <Loaded query={query}>
          {(loaded) => <RunResults run={loaded}>{!presenting && <CompareRuns run={loaded} />}</RunResults>}
        </Loaded>
      </div>
      {deleting && (
        <Confirm action={t.deleteRun} warning={t.deleteWarning} onConfirm={remove} onClose={() => setDeleting(false)} />
      )}
    </Page>
  );
}
