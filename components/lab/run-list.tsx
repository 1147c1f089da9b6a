import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { useRuns } from "@/lib/client/queries/runs";
import { labText } from "@/lib/client/translations/lab";
import { runTitle } from "@/lib/lab/names";
import type { RunListing, RunState } from "@/lib/lab/run-types";

/** `isStale`: the last question to the server failed, so a run that was running may be anything by now. */
export function stateOf(
  { status, interrupted }: RunState,
  isStale: boolean,
): RunState["status"] | "unknown" | "interrupted" {
  if (status !== "running") return status;
  return isStale ? "unknown" : interrupted ? "interrupted" : status;
}

function RunLink({ run, isStale }: { run: RunListing; isStale: boolean }): ReactNode {
  const t = useText(labText);
  const locale = useLocale();
  const { id, experiment, suite, modelName, progress, createdAt } = run;
  const state = stateOf(run, isStale);
  return (
    <Link
      href={`/lab/runs/${id}`}
      prefetch={false}
      className="flex flex-wrap items-baseline justify-between gap-x-3 rounded-lg p-2 hover:bg-hover"
    >
      <span className="font-medium">{runTitle(experiment, suite, locale)}</span>
      <span className="text-muted text-xs">
        {[
          modelName,
          state === "running" && progress ? t.progress(progress.done, progress.total) : t[state],
          formatMoment(createdAt, locale),
        ].join(" · ")}
      </span>
    </Link>
  );
}

export function OlderRuns(): ReactNode {
  const t = useText(labText);
  const { hasNextPage, isFetchingNextPage, fetchNextPage } = useRuns();
  if (!hasNextPage) return null;
  return (
    <Button className="w-fit" disabled={isFetchingNextPage} onClick={() => void fetchNextPage()}>
      {t.olderRuns}
    </Button>
  );
}

export function RunList(): ReactNode {
  const t = useText(labText);
  const query = useRuns();
  return (
    <Loaded query={query}>
      {(runs) => (
        <>
          {query.error && <Notice tone="error">{query.error.message}</Notice>}
          {runs.length === 0 && <p className="text-muted">{t.noRuns}</p>}
          <ul className="-mx-2 max-h-96 overflow-y-auto empty:hidden">
            {runs.map((run) => (
              <li key={run.id}>
                <RunLink run={run} isStale={query.isError} />
              </li>
            ))}
          </ul>
          <OlderRuns />
        </>
      )}
    </Loaded>
  );
}
