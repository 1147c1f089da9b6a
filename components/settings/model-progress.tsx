import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { useEmbeddedCommand } from "@/lib/client/queries/embedded";
import { commonText } from "@/lib/client/translations/common";
import { downloadText } from "@/lib/client/translations/download";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import type { StatusEvent } from "@/lib/model/status";
import { formatSize } from "./format-size";

function percentOf(status: StatusEvent): number | undefined {
  if (status.phase === "convert") return status.percent;
  return status.phase === "download" && status.total ? Math.floor((100 * status.received) / status.total) : undefined;
}

/** `patient` is for a page whose work waits for the large model whatever happens. */
export function ModelProgress({ state, patient }: { state: EmbeddedState; patient?: boolean }): ReactNode {
  const t = useText(downloadText);
  const common = useText(commonText);
  const command = useEmbeddedCommand();
  const { activity, meanwhile } = state;
  if (!activity || !("model" in activity)) return null;
  const isDownload = activity.phase === "download";
  const label = t[isDownload ? "downloading" : activity.phase](activity.model);
  const percent = percentOf(activity);
  const figures = isDownload
    ? [
        formatSize(activity.received) + (activity.total > 0 ? ` / ${formatSize(activity.total)}` : ""),
        activity.secondsLeft !== undefined && t.timeLeft(activity.secondsLeft),
      ]
    : [percent !== undefined && `${percent}%`];
  return (
    <div className="flex flex-col gap-2 rounded-xl border bg-panel px-3 py-2.5">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <div className="flex flex-wrap justify-between gap-x-3">
            <span role="status" className="truncate">
              {label}
            </span>
            <span className="text-muted tabular-nums">{figures.filter(Boolean).join(" · ")}</span>
          </div>
          <div
            role="progressbar"
            aria-label={label}
            aria-valuenow={percent}
            className="mt-2 h-1.5 rounded-full bg-line"
          >
            <div
              className={`h-full rounded-full bg-accent ${percent === undefined ? "motion-safe:animate-pulse" : "transition-[width]"}`}
              style={{ width: `${percent ?? 100}%` }}
            />
          </div>
        </div>
        <Button small onClick={() => command.mutate({ action: "cancel" })}>
          {common.cancel}
        </Button>
      </div>
      {meanwhile && !patient && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
          {/* It stays once pressed, and so keeps the keyboard's place. */}
          <Button
            small
            aria-disabled={meanwhile === "answering"}
            className="aria-disabled:pointer-events-none aria-disabled:opacity-50"
            onClick={() => command.mutate({ action: "answer-now" })}
          >
            {t.answerNow}
          </Button>
          <span role="status" className="min-w-48 flex-1 text-muted text-xs">
            {meanwhile === "answering" ? t.answering(activity.model) : t.answerNowHint}
          </span>
        </div>
      )}
    </div>
  );
}
