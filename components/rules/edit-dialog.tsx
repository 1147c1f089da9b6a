import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { NumberInput } from "@/components/settings/number-input";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Loaded, Loading } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useLocale, useText } from "@/lib/client/locale";
import { startRuleRun, useRuleCost, useRuleReport } from "@/lib/client/queries/rules";
import { isGone } from "@/lib/client/queries/runs";
import { replaceDraft } from "@/lib/client/set-aside";
import { toast } from "@/lib/client/toasts";
import { rulesText } from "@/lib/client/translations/rules";
import type { RuleRequest } from "@/lib/lab/rules/plan";
import type { RuleReport } from "@/lib/lab/rules/report-types";
import { withoutRules } from "@/lib/lab/rules/texts";
import { describeCost, sumUp } from "@/lib/lab/rules/words";
import type { PersonaFile } from "@/lib/persona/types";
import { inLocale } from "@/lib/text/locale";
import { mergeTexts } from "@/lib/text/merge";
import { FixResults } from "./fix-results";
import { RunState } from "./run-state";
import { ShortenResults } from "./shorten-results";

interface EditProps {
  file: PersonaFile;
  /** The text in the editor. */
  source: string;
  /** A fix of the rule with this text, or a shortening. */
  request: RuleRequest & { rule?: string };
  /** The last run of that kind. */
  last: string | undefined;
  hadSameSetup(report: RuleReport): boolean;
  onClose(): void;
}

function Offer({ file, source, request, onStarted }: EditProps & { onStarted(id: string): void }): ReactNode {
  const t = useText(rulesText);
  const locale = useLocale();
  const body = { ...request, source: source === file.source ? undefined : source };
  const [budget, setBudget] = useState<number>();
  const cost = useRuleCost(file.id, body);
  const starting = useMutation({
    mutationFn: () => startRuleRun(file.id, { ...body, calls: budget }),
    onSuccess: ({ id }) => onStarted(id),
  });
  const isFix = request.experiment === "fix";
  return (
    <>
      <p className="leading-relaxed">{isFix ? t.fixLead : t.shortenLead}</p>
      <Loaded query={cost}>
        {({ estimate: { calls }, duration }) => (
          <form
            className="flex flex-wrap items-end gap-3"
            onSubmit={(event) => {
              event.preventDefault();
              starting.mutate();
            }}
          >
            {isFix && (
              <Field label={t.budget}>
                {(control) => (
                  <NumberInput
                    {...control}
                    name="calls"
                    min={1}
                    className="w-36"
                    initial={calls}
                    onChange={(value) => setBudget(value ?? undefined)}
                  />
                )}
              </Field>
            )}
            <p className="min-w-40 flex-1 pb-2 text-muted">
              {inLocale(
                describeCost(budget ?? calls, { ...duration, seconds: (duration.seconds * (budget ?? calls)) / calls }),
                locale,
              )}
            </p>
            <Button type="submit" look="primary" autoFocus disabled={starting.isPending}>
              {t.start}
            </Button>
          </form>
        )}
      </Loaded>
      {starting.error && <Notice tone="error">{starting.error.message}</Notice>}
    </>
  );
}

function Findings({
  file,
  source,
  onClose,
  report,
  fault,
  onAgain,
}: EditProps & { report: RuleReport; fault: Error | null; onAgain(): void }): ReactNode {
  const t = useText(rulesText);
  const [chosen, setChosen] = useState<number[]>([]);
  const [clashes, setClashes] = useState(false);
  const { fix, checked, rules, cuts = [], status } = report;
  const proposed = fix
    ? report.source
    : withoutRules(
        checked,
        rules.filter(({ rule }) => chosen.includes(rule)),
      );
  const saved = cuts.reduce((sum, { rule, tokens }) => sum + (chosen.includes(rule) ? tokens : 0), 0);
  const accept = (): void => {
    // What was typed since the run began stays.
    const { text, conflicts } = mergeTexts(checked, source, proposed);
    setClashes(conflicts > 0);
    if (conflicts > 0) return;
    toast(t.accepted, replaceDraft(file, text));
    onClose();
  };
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p role="status" className="min-w-48 flex-1 font-semibold text-[1.07em]">
          {inLocale(sumUp(report), useLocale())}
        </p>
        <div className="flex gap-2">
          {status !== "running" && <Button onClick={onAgain}>{t.startAgain}</Button>}
          {report.source !== checked && (
            <Button look="primary" disabled={proposed === checked} onClick={accept}>
              {fix ? t.accept : t.cut(chosen.length, saved)}
            </Button>
          )}
        </div>
      </div>
      {clashes && <Notice tone="error">{t.clash}</Notice>}
      <RunState report={report} fault={fault} />
      {fix ? (
        <FixResults report={report} fix={fix} />
      ) : (
        <ShortenResults report={report} choice={{ rules: chosen, onChange: setChosen }} />
      )}
    </>
  );
}

/** A fix or a shortening, from its cost to the edit that it proposes. Closing it leaves the run going. */
export function EditDialog(props: EditProps): ReactNode {
  const { source, request, last, hadSameSetup, onClose } = props;
  const t = useText(rulesText);
  /** Null once the author has turned the last run down. */
  const [started, setStarted] = useState<string | null>();
  const { data, error, isLoading } = useRuleReport(started === undefined ? last : (started ?? undefined));
  const isAboutThis = (run: RuleReport): boolean =>
    (run.status === "running" || (run.checked === source && hadSameSetup(run))) &&
    (!run.fix || run.rules[run.fix.rule ?? -1]?.text === request.rule);
  const report = data && !isGone(error) && (started || isAboutThis(data)) ? data : undefined;
  if (report && !started) setStarted(report.id);
  return (
    <Dialog title={request.rule ? t.fixTitle : t.shorten} shape="middling" onClose={onClose}>
      {request.rule && (
        <blockquote dir="auto" className="wrap-anywhere border-danger border-l-[3px] pl-3">
          {request.rule}
        </blockquote>
      )}
      {report && <Findings key={report.id} {...props} report={report} fault={error} onAgain={() => setStarted(null)} />}
      {!report && (isLoading ? <Loading /> : <Offer {...props} onStarted={setStarted} />)}
    </Dialog>
  );
}
