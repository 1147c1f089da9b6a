"use client";

import { Eraser, Minimize2, Play, Plus, Presentation } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect } from "react";
import { Composer } from "@/components/chat/composer";
import { ModelNotice } from "@/components/settings/model-notice";
import { SidebarButton } from "@/components/shell/page-header";
import { Button } from "@/components/ui/button";
import { FollowEnd } from "@/components/ui/follow-end";
import { Loading } from "@/components/ui/loaded";
import { usePresenting } from "@/components/ui/use-presenting";
import { carriedBy, carriedRows } from "@/lib/chat/comparison";
import { compareComposerKey } from "@/lib/client/chat/unsent";
import { askColumns, runStandardQuestions } from "@/lib/client/compare/ask";
import { STANDARD_QUESTIONS } from "@/lib/client/compare/questions";
import { compareTask } from "@/lib/client/compare/saved";
import { clearComparison, loadComparison, MAX_COLUMNS, setColumns, useComparison } from "@/lib/client/compare/store";
import { useLocale, useText } from "@/lib/client/locale";
import { stopTask, useRunning } from "@/lib/client/tasks";
import { toast } from "@/lib/client/toasts";
import { compareText } from "@/lib/client/translations/compare";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { newId } from "@/lib/text/ids";
import { inLocale } from "@/lib/text/locale";
import { ColumnSettings } from "./column-settings";
import { EarlierComparisons } from "./earlier-comparisons";
import { RowView } from "./row-view";

function Invitation(): ReactNode {
  const t = useText(compareText);
  const locale = useLocale();
  const run = ({ currentTarget }: MouseEvent): void => {
    // The button is about to go, so the keyboard moves to the results around it.
    currentTarget.closest("section")?.focus();
    runStandardQuestions(locale);
  };
  return (
    <div className="mx-auto flex max-w-[40em] flex-col items-start gap-[1.1em] py-[2em]">
      <p className="leading-relaxed">{t.lead}</p>
      <ol className="flex flex-col gap-[0.7em]">
        {STANDARD_QUESTIONS.map(({ focus, text }) => (
          <li key={focus} className="border-user border-l-2 pl-3">
            <p className="font-medium">{inLocale(text, locale)}</p>
            <p className="text-[0.9em] text-muted">{t.lookAt + t[focus]}</p>
          </li>
        ))}
      </ol>
      <Button look="primary" icon={Play} onClick={run}>
        {t.standard}
      </Button>
    </div>
  );
}

function Results({ presenting }: { presenting: boolean }): ReactNode {
  const t = useText(compareText);
  const rows = useComparison((state) => state.rows);
  const running = useRunning(compareTask());
  return (
    <FollowEnd label={t.results} turn={running} keepLastInView>
      <div className={`mx-auto flex flex-col gap-[2em] p-4 ${presenting ? "px-8 text-2xl" : "max-w-7xl text-[15px]"}`}>
        {rows.length === 0 && <Invitation />}
        {rows.map((row) => {
          const carried = carriedRows(rows, row);
          return (
            <RowView key={row.id} row={row} busy={running} carried={carried.length} since={carried[0]?.question} />
          );
        })}
      </div>
    </FollowEnd>
  );
}

export function ComparePage(): ReactNode {
  const t = useText(compareText);
  const locale = useLocale();
  const columns = useComparison((state) => state.columns);
  const busy = useRunning(compareTask());
  const started = useComparison((state) => state.rows.length > 0);
  const carried = useComparison((state) => carriedBy(state.rows).length);
  const [presenting, setPresenting] = usePresenting();
  useEffect(() => {
    loadComparison();
  }, []);
  const addColumn = (): void =>
    setColumns([...columns, { id: newId(), personaId: columns.at(-1)?.personaId ?? DEFAULT_PERSONA }]);
  const send = (question: string): boolean => {
    if (!busy) askColumns(question);
    return !busy;
  };
  const wideOnly = "max-sm:sr-only";

  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <div className="shrink-0 border-b">
        <div className={`mx-auto flex flex-col gap-2 px-4 py-2.5 ${presenting ? "px-8" : "max-w-7xl"}`}>
          <div className="flex items-center gap-1">
            <SidebarButton />
            <h1 className={`mr-auto font-semibold leading-tight ${presenting ? "text-2xl" : "sm:text-base"}`}>
              {t.title}
            </h1>
            {started && (
              <>
                <Button small look="quiet" icon={Play} disabled={busy} onClick={() => runStandardQuestions(locale)}>
                  <span className={wideOnly}>{t.standardShort}</span>
                </Button>
                <Button small look="quiet" icon={Eraser} onClick={() => toast(t.cleared, clearComparison())}>
                  <span className={wideOnly}>{t.clear}</span>
                </Button>
              </>
            )}
            {!presenting && columns.length > 0 && <EarlierComparisons labelClass={wideOnly} />}
            {!presenting && (
              <Button small look="quiet" icon={Plus} disabled={columns.length >= MAX_COLUMNS} onClick={addColumn}>
                <span className={wideOnly}>{t.addColumn}</span>
              </Button>
            )}
            <Button
              small
              look="quiet"
              icon={presenting ? Minimize2 : Presentation}
              onClick={() => setPresenting(!presenting)}
            >
              <span className={wideOnly}>{presenting ? t.leave : t.present}</span>
            </Button>
          </div>
          {!presenting && <ColumnSettings columns={columns} />}
        </div>
      </div>
      {columns.length === 0 ? (
        <Loading />
      ) : (
        <>
          <Results presenting={presenting} />
          <div className="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-2 px-3 pt-1 pb-2 sm:px-4">
            {!presenting && <ModelNotice />}
            <Composer
              draftKey={compareComposerKey()}
              busy={busy}
              placeholder={started ? t.followUp(carried) : t.first}
              onSend={send}
              onStop={() => stopTask(compareTask())}
            />
            <p className={`px-1 text-center text-muted ${presenting ? "text-base" : "text-xs"}`}>{t.fallback}</p>
          </div>
        </>
      )}
    </main>
  );
}
