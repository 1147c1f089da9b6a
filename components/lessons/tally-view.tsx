import { CircleCheck, CircleDashed, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { lessonText } from "@/lib/client/translations/lessons";
import { CellReply } from "./cell-reply";
import type { Cell } from "./experiments";
import { countMarks, markOf } from "./tally";

const LOOKS = {
  pass: { Icon: CircleCheck, colour: "text-success" },
  fail: { Icon: CircleX, colour: "text-danger" },
  open: { Icon: CircleDashed, colour: "text-muted" },
};

function Row({ cell }: { cell: Cell }): ReactNode {
  const t = useText(lessonText);
  const mark = markOf(cell);
  if (!mark && (!cell.content || cell.error)) return <CellReply cell={cell} hidden={false} />;
  const { Icon, colour } = LOOKS[mark ?? "open"];
  return (
    <p className="flex gap-[0.4em]">
      <Icon
        role="img"
        aria-label={mark && t[mark]}
        aria-hidden={!mark}
        className={`h-[1lh] w-[1.1em] shrink-0 ${colour}`}
      />
      <span data-testid="reply-text" className="wrap-anywhere min-w-0 whitespace-pre-wrap">
        {cell.content.trim()}
        {cell.outcome === "length" && " …"}
      </span>
    </p>
  );
}

/** One column's replies, each as the plain text that was checked, under their count. */
export function Tally({ cells, isAlone }: { cells: Cell[]; isAlone: boolean }): ReactNode {
  const t = useText(lessonText);
  const { pass, fail, open } = countMarks(cells);
  return (
    <>
      <p role="status" className="font-semibold text-[1.2em] tabular-nums empty:hidden">
        {pass + fail > 0 && t.tally(pass, pass + fail)}
      </p>
      <ol className={`grid gap-x-[1em] gap-y-[0.15em] ${isAlone ? "md:grid-cols-2" : ""}`}>
        {cells.map((cell, at) => (
          <li key={at} className="min-w-0">
            <Row cell={cell} />
          </li>
        ))}
      </ol>
      <p className="wrap-anywhere text-[0.8em] text-muted">
        {[open > 0 && t.openCount(open), cells[0]?.sent?.model].filter(Boolean).join(" · ")}
      </p>
    </>
  );
}
