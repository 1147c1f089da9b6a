import { useMutation } from "@tanstack/react-query";
import { Play, Plus } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { ModelNotice } from "@/components/settings/model-notice";
import { Button } from "@/components/ui/button";
import { Field, Input, Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { lastPersona } from "@/lib/client/chat/store";
import { formatCount } from "@/lib/client/format";
import { type Text, useLocale, useText } from "@/lib/client/locale";
import { startRun, usePlan } from "@/lib/client/queries/runs";
import { labText } from "@/lib/client/translations/lab";
import { EXPERIMENT_KINDS, experimentOf, type FixedKind } from "@/lib/lab/experiments";
import { notesOnPlan } from "@/lib/lab/notes";
import type { RunPlan } from "@/lib/lab/run-types";
import type { SuiteSummary } from "@/lib/lab/suites/library";
import { samplingOf } from "@/lib/lab/variant";
import { inLocale } from "@/lib/text/locale";
import { JudgePicker } from "./judge-picker";
import { Notes } from "./notes";
import { type VariantChoice, VariantRow } from "./variant-row";

const SETTINGS = ["samples", "concurrency", "temperature", "max_tokens"] as const;
const MAX_VARIANTS = 8;

function describeCost({ estimate }: RunPlan, t: Text<typeof labText>): string {
  return t.cost(formatCount(estimate.calls), formatCount(estimate.promptTokens), formatCount(estimate.replyTokens));
}

function defaultsOf(plan: RunPlan) {
  const measured = plan.variants.at(-1);
  const drift = plan.experiment === "drift" ? plan.drift : undefined;
  return { ...plan, ...(measured && samplingOf(plan, measured)), rounds: drift?.rounds, keep: drift?.keep };
}

export function NewRun({ suites, first }: { suites: SuiteSummary[]; first: SuiteSummary }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const router = useRouter();
  const asked = useSearchParams();
  const [name, setName] = useState(asked.get("suite") ?? lastPersona()?.replace(/@published$/, ""));
  const suite = suites.find((one) => one.name === name) ?? suites.find((one) => one.persona === name) ?? first;
  const [experiment, setExperiment] = useState<FixedKind>(
    asked.get("experiment") === "sections" ? "sections" : "effect",
  );
  const [judge, setJudge] = useState<string>();
  // One list for all experiments, so that a choice outlasts a change of suite or experiment. The last is measured.
  const [chosen, setChosen] = useState<VariantChoice[]>([{ persona: null }, {}]);
  const [numbers, setNumbers] = useState<Record<string, number | undefined>>({});
  const { takesVariants, settings: own } = experimentOf({ experiment });
  const settings = [...SETTINGS, ...own];
  const skipped = takesVariants ? 0 : chosen.length - 1;
  const variants = chosen.slice(skipped);
  const personaOf = ({ persona = suite.persona }: VariantChoice): string | null => persona;
  const tested = chosen.at(-1) ?? {};
  const request = {
    suite: suite.name,
    experiment,
    variants,
    judge: suite.judged ? judge : undefined,
    ...Object.fromEntries(settings.map((key) => [key, numbers[key]])),
  };
  const change = (at: number, next: VariantChoice): void => {
    // The variants that are out of sight keep to the same model, or they would differ by more than was chosen.
    const follows = (one: VariantChoice): boolean =>
      !takesVariants && JSON.stringify(one.model) === JSON.stringify(tested.model);
    setChosen(chosen.map((one) => (follows(one) ? { ...one, model: next.model } : one)).with(at, next));
  };
  const plan = usePlan(request);
  const starting = useMutation({
    mutationFn: () => startRun(request),
    onSuccess: ({ id }) => router.push(`/lab/runs/${id}`),
  });
  const fault = plan.error ?? starting.error;
  const defaults = plan.data && defaultsOf(plan.data);

  return (
    <>
      <div className="grid gap-3 sm:grid-cols-[2fr_1fr]">
        <Field label={t.suite} hint={`${t.suiteHint} ${suite.description}`}>
          {(control) => (
            <Select {...control} value={suite.name} onChange={(event) => setName(event.target.value)}>
              {suites.map((one) => (
                <option key={one.name}>{one.name}</option>
              ))}
            </Select>
          )}
        </Field>
        <Field label={t.persona}>
          {({ id }) => (
            <PersonaPicker
              withPublished
              id={id}
              label={t.persona}
              value={personaOf(tested)}
              onChange={(persona) => change(-1, { persona, model: tested.model })}
            />
          )}
        </Field>
      </div>
      {suite.judged && <JudgePicker value={judge} fallback={suite.judge} onChange={setJudge} />}
      <fieldset className="grid gap-2 sm:grid-cols-3">
        <legend className="mb-1.5 font-medium">{t.experiment}</legend>
        {EXPERIMENT_KINDS.map((kind) => (
          <label
            key={kind}
            className="flex cursor-pointer items-start gap-2 rounded-xl border p-3 has-checked:border-accent"
          >
            <input
              type="radio"
              name="experiment"
              className="mt-1"
              checked={kind === experiment}
              onChange={() => setExperiment(kind)}
            />
            <span>
              <span className="block font-medium">{inLocale(experimentOf({ experiment: kind }).name, locale)}</span>
              <span className="text-muted">{inLocale(experimentOf({ experiment: kind }).purpose, locale)}</span>
            </span>
          </label>
        ))}
      </fieldset>
      <details>
        <summary className="w-fit rounded text-muted">{t.options}</summary>
        <p className="pt-2 text-muted text-xs">{t.variantHint}</p>
        <ul className="flex flex-col gap-2 py-2">
          {variants.map((variant, at) => (
            <VariantRow
              key={at}
              place={at + 1}
              variant={variant}
              persona={personaOf(variant)}
              onChange={(next) => change(skipped + at, next)}
              onRemove={variants.length > 1 ? () => setChosen(variants.toSpliced(at, 1)) : undefined}
            />
          ))}
        </ul>
        {takesVariants && (
          <Button
            small
            look="quiet"
            icon={Plus}
            disabled={variants.length >= MAX_VARIANTS}
            onClick={() => setChosen([...variants, {}])}
          >
            {t.addVariant}
          </Button>
        )}
        <div className="grid grid-cols-2 items-end gap-3 pt-2 sm:grid-cols-4">
          {settings.map((key) => (
            <Field key={key} label={t[key]}>
              {(control) => (
                <Input
                  {...control}
                  type="number"
                  min={0}
                  step={key === "temperature" ? 0.1 : 1}
                  placeholder={String(defaults?.[key] ?? "")}
                  value={numbers[key] ?? ""}
                  onChange={({ target }) =>
                    setNumbers({ ...numbers, [key]: target.value ? Number(target.value) : undefined })
                  }
                />
              )}
            </Field>
          ))}
        </div>
      </details>
      <ModelNotice patient />
      {plan.data && <Notes notes={notesOnPlan(plan.data, locale)} />}
      {fault && <Notice tone="error">{fault.message}</Notice>}
      <div className="flex flex-wrap items-center gap-3">
        <Button
          look="primary"
          icon={Play}
          disabled={!plan.data || plan.isPlaceholderData || starting.isPending || starting.isSuccess}
          onClick={() => starting.mutate()}
        >
          {t.run}
        </Button>
        <span role="status" className="text-muted">
          {plan.data && describeCost(plan.data, t)}
        </span>
      </div>
    </>
  );
}
