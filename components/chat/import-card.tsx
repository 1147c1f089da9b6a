import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { importFiles, stopImport } from "@/lib/client/chat/import/run";
import { useImport } from "@/lib/client/chat/import/state";
import { openChat } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useToasts } from "@/lib/client/toasts";
import { importText } from "@/lib/client/translations/chat-import";
import { commonText } from "@/lib/client/translations/common";
import { ImportReport } from "./import-report";

/** As long as a toast. */
const PLAIN_REPORT_MS = 12_000;

const hideCard = (): void => useToasts.setState({ Card: undefined });

/** Stands among the toasts, so that it outlasts the sidebar and the page. */
function ImportCard(): ReactNode {
  const [t, common] = [useText(importText), useText(commonText)];
  const { report, progress } = useImport();
  // Stop goes away with the progress, and hands the keyboard's focus on.
  const [stoppedHere, setStoppedHere] = useState(false);
  const stop = (): void => {
    setStoppedHere(true);
    stopImport();
  };
  return (
    <section
      aria-label={t.title}
      className="wrap-anywhere relative w-full max-w-xl shrink-0 rounded-xl border border-line-strong bg-raised px-3 py-2.5 text-[13px] leading-5 shadow-xs"
    >
      {progress ? (
        <div className="flex flex-col gap-2">
          <p className="truncate font-medium">{t.reading(progress.file)}</p>
          {/* The region around it is live, and would read out every step. */}
          <div aria-live="off" className="flex flex-wrap items-center justify-between gap-x-1 gap-y-2">
            <progress
              aria-label={t.title}
              value={progress.share}
              className="h-1.5 w-full appearance-none overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent"
            />
            <p className="text-muted text-xs tabular-nums">
              {t.soFar(Math.floor(progress.share * 100), report.added + report.extended + report.unchanged)}
            </p>
            <Button small aria-label={t.stop} onClick={stop}>
              {t.shortStop}
            </Button>
          </div>
        </div>
      ) : (
        <>
          <IconButton
            small
            icon={X}
            label={common.close}
            autoFocus={stoppedHere && report.halted === "stopped"}
            className="-mt-1 -mr-1.5 float-right"
            onClick={hideCard}
          />
          <ImportReport report={report} />
        </>
      )}
    </section>
  );
}

/** Imports with the card in view. At the end it opens the first chat, unless the user has gone on to something else. */
export async function importInView(files: File[], onOpened: () => void): Promise<void> {
  const idle = new AbortController();
  for (const type of ["keydown", "pointerdown", "input"])
    addEventListener(type, () => idle.abort(), { signal: idle.signal, capture: true });
  const running = importFiles(files, async (chatId) => {
    if (idle.signal.aborted) return;
    await openChat(chatId);
    onOpened();
  });
  useToasts.setState({ Card: ImportCard });
  const report = await running.finally(() => idle.abort());
  // A report of losses stays until it is closed.
  if (report && !report.halted && report.problems.length === 0 && Object.keys(report.leftOut).length === 0)
    setTimeout(() => useImport.getState().report === report && hideCard(), PLAIN_REPORT_MS);
}
