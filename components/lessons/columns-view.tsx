import type { ReactNode } from "react";
import { ROLE_COLOURS, RoleBlock, SentMessages, TemplateDefault } from "@/components/reply/sent-messages";
import { Textarea } from "@/components/ui/field";
import type { Column, ColumnsExperiment } from "@/lib/classroom/lesson-format";
import { useLocale, useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import { replyText } from "@/lib/client/translations/reply";
import { workbenchText } from "@/lib/client/translations/workbench";
import { describeCheck } from "@/lib/lab/labels";
import { CellReply } from "./cell-reply";
import { ColumnResult } from "./column-result";
import type { Cell } from "./experiments";
import { cellsOfColumn } from "./tally";
import { OfferedTools } from "./tool-steps";

export const COLUMNS = "grid gap-[0.7em] md:auto-cols-fr md:grid-flow-col";
export const COLUMN = "flex min-w-0 flex-col gap-[0.6em] rounded-xl border bg-raised p-[0.8em]";
const GROWING = "field-sizing-content w-full resize-none text-[1em]!";

export function SentFold({ cell }: { cell?: Cell }): ReactNode {
  const t = useText(workbenchText);
  const request = cell?.requests?.[0];
  if (!request) return null;
  return (
    <details className="in-data-presenting:hidden text-[0.8em]">
      <summary className="w-fit rounded text-muted">{t.sent}</summary>
      <div className="pt-2">
        <SentMessages request={request} />
      </div>
    </details>
  );
}

/** What a column puts before the question. */
function Opening({ column, onEdit }: { column: Column; onEdit(column: Column): void }): ReactNode {
  const t = useText(lessonText);
  const roles = useText(replyText);
  const field = column.persona === undefined ? "system" : "persona";
  const text = column[field];
  return (
    <>
      {column.editable ? (
        <RoleBlock speaker="system">
          <Textarea
            aria-label={t.systemOf(column.label)}
            value={text ?? ""}
            onChange={({ target }) => onEdit({ ...column, [field]: target.value })}
            className={GROWING}
          />
        </RoleBlock>
      ) : text ? (
        <RoleBlock speaker="system">{text}</RoleBlock>
      ) : (
        column.messages[0]?.role !== "system" && <p className="text-muted">{t.noSystem}</p>
      )}
      {column.messages.map(({ role, content, off }, index) => (
        <p key={index} className={`wrap-anywhere whitespace-pre-wrap border-l-2 pl-2.5 ${ROLE_COLOURS[role]}`}>
          <b className="mr-[0.6em] font-semibold">{roles[role]}</b>
          <span className="font-mono text-ink">{off ? <del className="text-muted">{content}</del> : content}</span>
        </p>
      ))}
    </>
  );
}

function Checks({ checks = [] }: Pick<Column, "checks">): ReactNode {
  const t = useText(lessonText);
  const locale = useLocale();
  return checks.map((check, at) => (
    <p key={at} className="border-tool border-l-2 pl-2.5">
      <b className="font-semibold text-tool">{t.check}</b> {describeCheck(check, locale)}
    </p>
  ));
}

interface ColumnsProps {
  experiment: ColumnsExperiment;
  cells?: Cell[];
  hidden: boolean;
  isRunning: boolean;
  /** Its replies will appear on the projector, and not here. */
  isWatched: boolean;
  onEdit(experiment: ColumnsExperiment): void;
}

export function ColumnsView({ experiment, cells, hidden, isRunning, isWatched, onEdit }: ColumnsProps): ReactNode {
  const t = useText(lessonText);
  const columns: Column[] = experiment.columns;
  return (
    <>
      <div className="flex items-center gap-[0.7em]">
        <span aria-hidden className="shrink-0 font-semibold text-user">
          {t.question}
        </span>
        <Textarea
          aria-label={t.question}
          rows={1}
          value={experiment.question}
          onChange={({ target }) => onEdit({ ...experiment, question: target.value })}
          className={`${GROWING} py-[0.25em]!`}
        />
      </div>
      {experiment.kind === "tally" && <Checks checks={experiment.checks} />}
      <div className={COLUMNS}>
        {columns.map((column, index) => {
          const own = hidden ? [] : cellsOfColumn(cells ?? [], index, columns.length);
          const [cell] = own;
          const request = cell?.requests?.[0];
          // Its lines stand numbered under the reply.
          const isTraced = cell?.tracing?.scored !== undefined && column.messages.length === 0;
          return (
            <div
              key={index}
              data-testid="cell"
              className={`${COLUMN} md:row-span-2 md:grid md:grid-cols-1 md:grid-rows-subgrid`}
            >
              <div className="flex in-data-tight:max-h-[24vh] min-w-0 flex-col gap-[0.5em] in-data-tight:overflow-y-auto text-[0.8em]">
                <h3 className="font-semibold text-[1.25em]">{column.label}</h3>
                {request && (column.persona || experiment.kind === "cache") && !column.editable ? (
                  <SentMessages request={request} />
                ) : (
                  <div className={`contents ${isTraced ? "in-data-presenting:hidden" : ""}`}>
                    <Opening
                      column={column}
                      onEdit={(next) => onEdit({ ...experiment, columns: columns.with(index, next) })}
                    />
                  </div>
                )}
                {request && <TemplateDefault request={request} />}
                <Checks checks={column.checks} />
                {experiment.kind === "tools" && <OfferedTools column={column} />}
              </div>
              <div className="flex min-w-0 flex-col gap-[0.4em] border-t pt-[0.6em] empty:hidden">
                {cell ? (
                  <ColumnResult {...{ experiment, column, isRunning }} cells={own} />
                ) : (
                  !isWatched && <CellReply hidden={hidden} />
                )}
                {request && <SentFold cell={cell} />}
              </div>
            </div>
          );
        })}
      </div>
      {!hidden && cells?.some(({ tracing }) => tracing?.scored) && (
        <p className="text-[0.8em] text-muted">{t.whyKey}</p>
      )}
    </>
  );
}
