import type { ReactNode } from "react";
import type { Column, ColumnsExperiment } from "@/lib/classroom/lesson-format";
import { CellReply } from "./cell-reply";
import type { Cell } from "./experiments";
import { SectionTable, SharedPrefix } from "./prompt-figures";
import { Tally } from "./tally-view";
import { ToolSteps } from "./tool-steps";
import { TracedReply } from "./why-view";

interface ResultProps {
  experiment: ColumnsExperiment;
  column: Column;
  /** One for each time that this column was asked. */
  cells: Cell[];
  isRunning: boolean;
}

export function ColumnResult({ experiment, column, cells, isRunning }: ResultProps): ReactNode {
  const [cell] = cells;
  const request = cell?.requests?.[0];
  if (!cell) return null;
  if (experiment.kind === "tally") return <Tally cells={cells} isAlone={experiment.columns.length === 1} />;
  if (experiment.kind === "why") return <TracedReply cell={cell} isRunning={isRunning} />;
  if (experiment.kind === "tools") {
    return (
      <>
        <ToolSteps cell={cell} />
        <CellReply cell={{ ...cell, steps: undefined }} hidden={false} />
      </>
    );
  }
  return (
    <>
      {request && <SectionTable request={request} />}
      <SharedPrefix cell={cell} />
      {cells.map((each, at) => (
        <CellReply key={at} cell={each} hidden={false} guarded={Boolean(column.checks)} />
      ))}
    </>
  );
}
