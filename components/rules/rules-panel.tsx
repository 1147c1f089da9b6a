import { ChevronDown, ChevronUp, ListChecks, Scissors } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Switch } from "@/components/persona/switch";
import { Button, buttonClass } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useLocale, useText } from "@/lib/client/locale";
import { steerRun } from "@/lib/client/queries/runs";
import { suitePage } from "@/lib/client/queries/suites";
import { useLocal } from "@/lib/client/storage/local";
import { toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { rulesText } from "@/lib/client/translations/rules";
import { onOneLine } from "@/lib/lab/rules/find";
import type { RuleReport } from "@/lib/lab/rules/report-types";
import { countOf, type Standing } from "@/lib/lab/rules/standing";
import { describeCost, describeGrounds, failuresFirst, statusName, sumUp } from "@/lib/lab/rules/words";
import type { ModelChoice } from "@/lib/model/types";
import { isSameRule } from "@/lib/persona/guards";
import type { PersonaFile } from "@/lib/persona/types";
import { inLocale } from "@/lib/text/locale";
import { CheckResults } from "./check-results";
import { EditDialog } from "./edit-dialog";
import { GuardDialog, type GuardSubject } from "./guard-dialog";
import { GuardList } from "./guard-list";
import type { RuleMark } from "./gutter";
import { RunState } from "./run-state";
import { type Checking, useCheck } from "./use-check";
import { type PlacedGuard, useGuards } from "./use-guards";

interface PanelProps {
  file: PersonaFile;
  /** The text in the editor. */
  source: string;
  model?: ModelChoice;
  /** How often it has been saved from here. */
  saves: number;
  onMarks(marks: RuleMark[]): void;
}

function LongCheck({ cost, answer }: NonNullable<Checking["question"]>): ReactNode {
  const t = useText(rulesText);
  const { cancel } = useText(commonText);
  return (
    <Dialog title={t.check} onClose={() => answer(false)}>
      <p>{inLocale(describeCost(cost.estimate.calls, cost.duration), useLocale())}</p>
      <div className="flex justify-end gap-2">
        <Button onClick={() => answer(false)}>{cancel}</Button>
        <Button data-autofocus look="primary" onClick={() => answer(true)}>
          {t.start}
        </Button>
      </div>
    </Dialog>
  );
}

function Footer({
  report,
  checking,
  onShorten,
}: {
  report: RuleReport;
  checking: Checking;
  onShorten(): void;
}): ReactNode {
  const t = useText(rulesText);
  const [onSave = false, setOnSave] = useLocal<boolean>("check-on-save");
  const link = buttonClass({ small: true, look: "quiet" });
  return (
    <div className="flex flex-wrap items-center gap-1.5 border-t pt-2">
      {report.rules.some(({ tests }) => tests > 0) && (
        <Button small icon={Scissors} onClick={onShorten}>
          {t.shorten}
        </Button>
      )}
      {report.rules.some(({ tests }) => tests === 0) && (
        <Button
          small
          look="quiet"
          title={t.proposeHint}
          disabled={checking.isStarting || report.status === "running"}
          onClick={() => checking.start("all")}
        >
          {t.propose}
        </Button>
      )}
      {checking.index?.version && (
        <Link href={suitePage(checking.index.suite)} prefetch={false} className={link}>
          {t.editTests}
        </Link>
      )}
      <Link href={`/lab/runs/${report.id}`} prefetch={false} className={link}>
        {t.inLab}
      </Link>
      <span className="flex items-center gap-1 px-1.5 text-muted text-xs">
        <Switch on={onSave} label={t.onSave} onChange={setOnSave} />
        <span aria-hidden>{t.onSave}</span>
      </span>
    </div>
  );
}

/** The bar under the editor's text that checks its rules, and the results that it opens. */
export function RulesPanel({ file, source, model, saves, onMarks }: PanelProps): ReactNode {
  const t = useText(rulesText);
  const locale = useLocale();
  const checking = useCheck(file, source, model);
  const { report, places, staleness, refusal, question, index, isStarting } = checking;
  const [isOpen, setOpen] = useState(false);
  const [opened, setOpened] = useState<{ run: string; rule: number | null }>();
  const [edit, setEdit] = useState<{ experiment: "fix" | "shorten"; rule?: string }>();
  const [onSave] = useLocal<boolean>("check-on-save");
  const isRunning = report?.status === "running";
  const guards = useGuards(source);
  const [guarding, setGuarding] = useState<GuardSubject>();
  const textNow = ({ rule, text }: Standing): string => onOneLine(places[rule]?.text ?? text);

  function editGuard({ guard: { rule }, at, successor = rule }: PlacedGuard): void {
    const standing = report?.rules.find((one) => isSameRule(textNow(one), successor));
    const nth = guards.all.slice(0, at).filter(({ guard }) => isSameRule(guard.rule, rule)).length;
    setGuarding({ rule, nth, checked: report && standing && { run: report.id, rule: standing.rule } });
  }
  const guardOf = (rule: Standing): PlacedGuard | undefined =>
    guards.all.find(({ guard, successor = guard.rule }) => isSameRule(successor, textNow(rule)));

  const checkIfWanted = useEffectEvent(() => onSave && checking.start());
  useEffect(() => {
    if (saves > 0) checkIfWanted();
  }, [saves]);

  useEffect(() => {
    const known = report?.rules.filter((rule) => report.status !== "running" || countOf(rule.with) > 0) ?? [];
    const marks = failuresFirst(known).flatMap((rule): RuleMark[] => {
      const place = places[rule.rule];
      const tip = [staleness && t.stale, inLocale(statusName(rule), locale), inLocale(describeGrounds(rule), locale)]
        .filter(Boolean)
        .join(" · ");
      const open = (): void => {
        setOpen(true);
        setOpened({ run: report?.id ?? "", rule: rule.rule });
      };
      return place
        ? [{ from: place.from, to: place.to, status: rule.status, tip, isStale: Boolean(staleness), open }]
        : [];
    });
    onMarks(marks);
  }, [report, places, staleness, locale, t.stale, onMarks]);

  const press = async (): Promise<void> => {
    if (report && isRunning && !staleness) return steerRun(report.id, "cancel").catch(toastError);
    setOpen(true);
    checking.start();
  };
  const Chevron = isOpen ? ChevronDown : ChevronUp;
  const tone = staleness ? "text-muted" : report?.rules.some(({ status }) => status === "breaks") ? "text-danger" : "";
  return (
    <section aria-label={t.rules} className="flex max-h-[58%] min-h-11 shrink flex-col border-t">
      <div className="flex h-11 shrink-0 items-center gap-2 pr-3 pl-2.5">
        {report ? (
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
            className="flex min-w-0 flex-1 items-center gap-1.5 rounded-lg px-1.5 py-1.5 text-left hover:bg-hover"
          >
            <Chevron aria-hidden size={14} className="shrink-0 text-muted" />
            <span aria-live="polite" className={`line-clamp-2 font-medium leading-tight ${tone}`}>
              {staleness && `${t.stale} · `}
              {inLocale(sumUp(report), locale)}
            </span>
          </button>
        ) : (
          <p className="min-w-0 flex-1 truncate px-1.5 text-muted">{t.invitation}</p>
        )}
        <Button small icon={ListChecks} title={t.checkHint} disabled={isStarting} onClick={press}>
          {isRunning && !staleness ? t.stop : report ? t.checkAgain : t.check}
        </Button>
      </div>
      {refusal && (
        <Notice tone="error" className="mx-2 mb-2">
          {refusal.message}
        </Notice>
      )}
      <GuardList guards={guards} onEdit={editGuard} />
      {report && isOpen && (
        <div className="flex min-h-0 flex-col gap-2.5 overflow-y-auto px-4 pb-2 *:shrink-0">
          {staleness && <Notice tone="warning">{staleness}</Notice>}
          <RunState report={report} fault={checking.fault} withoutStop={!staleness} />
          <CheckResults
            report={report}
            opened={opened?.run === report.id ? opened.rule : undefined}
            onOpen={(rule) => setOpened({ run: report.id, rule })}
            onFix={(rule) => setEdit({ experiment: "fix", rule: textNow(rule) })}
            isEnforced={(rule) => guardOf(rule) !== undefined}
            onEnforce={(rule) => {
              const placed = guardOf(rule);
              if (placed) editGuard(placed);
              else setGuarding({ rule: textNow(rule), checked: { run: report.id, rule: rule.rule } });
            }}
          />
          <Footer report={report} checking={checking} onShorten={() => setEdit({ experiment: "shorten" })} />
        </div>
      )}
      {question && <LongCheck {...question} />}
      {guarding && (
        <GuardDialog
          file={file}
          source={source}
          guards={guards}
          subject={guarding}
          onClose={() => setGuarding(undefined)}
        />
      )}
      {edit && (
        <EditDialog
          file={file}
          source={source}
          request={{ ...edit, model }}
          last={index?.runs[edit.experiment]}
          hadSameSetup={checking.hadSameSetup}
          onClose={() => setEdit(undefined)}
        />
      )}
    </section>
  );
}
