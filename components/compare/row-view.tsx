import { CornerDownRight, ImageDown } from "lucide-react";
import { memo, type ReactNode, useRef } from "react";
import { SentAttachments } from "@/components/attachments/late";
import { IconButton } from "@/components/ui/button";
import type { Row } from "@/lib/chat/comparison";
import { compareComposerKey } from "@/lib/client/chat/unsent";
import { retryCell } from "@/lib/client/compare/ask";
import { describeDifference } from "@/lib/client/compare/difference";
import { useText } from "@/lib/client/locale";
import { compareText } from "@/lib/client/translations/compare";
import { differenceText } from "@/lib/client/translations/compare-difference";
import { CellCard } from "./cell-card";
import { MakeStep } from "./make-step";
import { usePicture } from "./use-picture";

const QUOTED_LENGTH = 40;

function quoted(question: string): string {
  return question.length > QUOTED_LENGTH ? `${question.slice(0, QUOTED_LENGTH).toWellFormed()}…` : question;
}

/** Side by side where each card has room to be read, and else in pairs or one under another. */
export function columnGrid(count: number): string {
  const shapes = ["@xl:grid-cols-2", "@3xl:grid-cols-3", "@xl:grid-cols-2 @4xl:grid-cols-4"];
  return `grid grid-cols-1 gap-3 ${shapes[count - 2] ?? ""}`;
}

interface RowProps {
  row: Row;
  busy: boolean;
  /** How many rows before it are sent with it, and the question of the first of them. */
  carried: number;
  since?: string;
}

export const RowView = memo(function RowView({ row, busy, carried, since = "" }: RowProps): ReactNode {
  const t = useText(compareText);
  const difference = describeDifference(row, useText(differenceText));
  const article = useRef<HTMLElement>(null);
  const savePicture = usePicture();
  const isStreaming = row.cells.some(({ outcome }) => outcome === "streaming");
  return (
    <article ref={article} className="@container flex flex-col gap-[0.3em]">
      <div className="flex items-start gap-2">
        <h2
          dir="auto"
          className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap font-semibold text-[1.25em] tracking-tight"
        >
          {row.question.trim() ? row.question : row.attachments?.[0]?.name}
        </h2>
        <MakeStep row={row} disabled={isStreaming} />
        <IconButton
          small
          icon={ImageDown}
          label={t.saveRow}
          disabled={isStreaming}
          onClick={() => savePicture(article.current ? [article.current] : [])}
        />
      </div>
      {row.attachments && <SentAttachments attachments={row.attachments} composer={compareComposerKey()} />}
      <p data-testid="difference" className="wrap-anywhere min-h-[1lh] text-muted leading-relaxed">
        {difference}
      </p>
      {carried > 0 && (
        <p className="wrap-anywhere flex items-start gap-2 text-[0.87em] text-muted">
          <CornerDownRight aria-hidden className="mt-[0.2em] size-[1.1em] shrink-0" />
          {t.carries(carried, quoted(since))}
        </p>
      )}
      <div className={`mt-[0.5em] ${columnGrid(row.cells.length)}`}>
        {row.cells.map((cell) => (
          <CellCard
            key={cell.column.id}
            cell={cell}
            question={row.question}
            carried={carried}
            onRetry={busy ? undefined : () => retryCell(row, cell)}
          />
        ))}
      </div>
      {row.focus && (
        <p data-not-pictured className="pt-[0.3em] text-[0.87em] text-muted">
          {t.lookAt + t[row.focus]}
        </p>
      )}
    </article>
  );
});
