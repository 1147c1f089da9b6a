"use client";

import { type ReactNode, useEffect } from "react";
import { Composer } from "@/components/chat/composer";
import { ModelNotice } from "@/components/settings/model-notice";
import { SidebarButton } from "@/components/shell/page-header";
import { FollowEnd } from "@/components/ui/follow-end";
import { Loading } from "@/components/ui/loaded";
import { usePresenting } from "@/components/ui/use-presenting";
import { carriedBy, carriedRows } from "@/lib/chat/comparison";
import type { Take } from "@/lib/client/attachments/outgoing";
import { compareComposerKey } from "@/lib/client/chat/unsent";
import { askColumns, readerOf } from "@/lib/client/compare/ask";
import { compareTask } from "@/lib/client/compare/saved";
import { loadComparison, useComparison } from "@/lib/client/compare/store";
import { useText } from "@/lib/client/locale";
import { stopTask, useRunning } from "@/lib/client/tasks";
import { compareText } from "@/lib/client/translations/compare";
import { NextColumns } from "./column-settings";
import { CompareActions } from "./compare-actions";
import { Invitation } from "./invitation";
import { RowView } from "./row-view";

/** For two, three and four columns: as large as leaves a card several words to a line. */
const PRESENTED = ["text-lg md:text-2xl", "text-lg md:text-xl 2xl:text-2xl", "text-lg 2xl:text-xl"];

function Rows({ presenting }: { presenting: boolean }): ReactNode {
  const t = useText(compareText);
  const rows = useComparison((state) => state.rows);
  const columns = useComparison((state) => state.columns);
  const running = useRunning(compareTask());
  const size = presenting
    ? (PRESENTED[columns.length - 2] ?? "")
    : `text-[15px] ${columns.length > 2 ? "max-w-[96rem]" : "max-w-6xl"}`;
  return (
    <FollowEnd label={t.results} turn={running} keepLastInView>
      <div className={`mx-auto flex flex-col gap-[2.6em] px-4 py-5 md:px-8 md:py-7 ${size}`}>
        {rows.length === 0 && <Invitation columns={columns} />}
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
  const columns = useComparison((state) => state.columns);
  const busy = useRunning(compareTask());
  const started = useComparison((state) => state.rows.length > 0);
  const carried = useComparison((state) => carriedBy(state.rows).length);
  const [presenting, setPresenting] = usePresenting();
  useEffect(() => {
    loadComparison();
  }, []);
  const send = (question: string, take: Take): boolean => {
    const attachments = !busy && take();
    if (attachments) askColumns(question, attachments);
    return Boolean(attachments);
  };

  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-12 shrink-0 items-center gap-0.5 border-b pr-2 pl-1.5 md:pr-3 md:pl-5">
        <SidebarButton />
        <h1 className={`mr-auto truncate font-semibold text-[15px] ${presenting ? "max-md:ps-2.5" : ""}`}>{t.title}</h1>
        <CompareActions presenting={presenting} onPresent={() => setPresenting(!presenting)} />
      </div>
      {columns.length === 0 ? (
        <Loading />
      ) : (
        <>
          <Rows presenting={presenting} />
          <div className="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-1.5 px-3 pt-1 pb-3 sm:px-4">
            {!presenting && <ModelNotice />}
            {!presenting && started && <NextColumns columns={columns} />}
            <Composer
              draftKey={compareComposerKey()}
              busy={busy}
              placeholder={started ? t.followUp(carried) : t.first}
              readers={columns.map(readerOf)}
              onSend={send}
              onStop={() => stopTask(compareTask())}
            />
          </div>
        </>
      )}
    </main>
  );
}
