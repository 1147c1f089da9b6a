import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { embeddedText } from "@/lib/client/translations/embedded";
import type { StatusEvent } from "@/lib/model/status";
import { formatSize } from "./format-size";

export function ModelProgress({ activity, onCancel }: { activity: StatusEvent; onCancel(): void }): ReactNode {
  const t = useText(embeddedText);
  const common = useText(commonText);
  if (!("model" in activity)) return null;
  const isDownload = activity.phase === "download";
  const label = t[isDownload ? "downloading" : activity.phase](activity.model);
  const percent = isDownload && activity.total ? Math.floor((100 * activity.received) / activity.total) : undefined;
  return (
    <div className="flex items-center gap-3 rounded-xl border bg-panel px-3 py-2.5">
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap justify-between gap-x-3">
          <span role="status" className="truncate">
            {label}
          </span>
          {isDownload && (
            <span className="text-muted tabular-nums">
              {formatSize(activity.received)}
              {activity.total > 0 && ` / ${formatSize(activity.total)}`}
            </span>
          )}
        </div>
        <div role="progressbar" aria-label={label} aria-valuenow={percent} className="mt-2 h-1.5 rounded-full bg-line">
          <div
            className={`h-full rounded-full bg-accent ${percent === undefined ? "motion-safe:animate-pulse" : "transition-[width]"}`}
            style={{ width: `${percent ?? 100}%` }}
          />
        </div>
      </div>
      <Button small onClick={onCancel}>
        {common.cancel}
      </Button>
    </div>
  );
}
