"use client";

import { Download, Pause, Play, Square, Trash2 } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { HandoutButton } from "@/components/handout/handout-button";
import { useTeachTabs } from "@/components/shell/teach-tabs";
import { SiegeControl } from "@/components/siege/siege-list";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Loaded } from "@/components/ui/loaded";
import { Menu } from "@/components/ui/menu";
import { Page } from "@/components/ui/page";
import type { Board, ClassStatus } from "@/lib/classroom/types";
import { useText } from "@/lib/client/locale";
import { changeBoard, deleteBoard, useBoard, useTeaching } from "@/lib/client/queries/classes";
import { toastError } from "@/lib/client/toasts";
import { teacherText } from "@/lib/client/translations/classroom";
import { ChallengeControl, LessonControl, LimitsControl } from "./class-controls";
import { Invitation } from "./invitation";
import { LeadNotice } from "./led-class";
import { Standings } from "./standings";

function Actions({ board: { id, status } }: { board: Board }): ReactNode {
  const t = useText(teacherText);
  const router = useRouter();
  const [teaching, setTeaching] = useTeaching();
  const [deleting, setDeleting] = useState(false);
  const isEnded = status === "ended";
  const set = (next: ClassStatus): Promise<void> => changeBoard(id, { status: next }).catch(toastError);
  const remove = async (): Promise<void> => {
    await deleteBoard(id);
    if (teaching === id) setTeaching(undefined);
    router.replace("/class");
  };
  const items = [
    { label: t.exportCsv, icon: Download, run: () => location.assign(`/api/classes/${id}/export`) },
    ...(isEnded ? [] : [{ label: t.end, icon: Square, run: () => set("ended") }]),
    { label: t.deleteData, icon: Trash2, danger: true, run: () => setDeleting(true) },
  ];
  return (
    <>
      <Button icon={status === "open" ? Pause : Play} onClick={() => set(status === "open" ? "paused" : "open")}>
        {{ open: t.pause, paused: t.resume, ended: t.reopen }[status]}
      </Button>
      <HandoutButton classId={id} />
      <Menu label={t.more} items={items} className="size-9!" />
      {deleting && (
        <Confirm
          action={t.deleteData}
          warning={t.deleteWarning}
          onConfirm={remove}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}

export function BoardPage(): ReactNode {
  const t = useText(teacherText);
  const query = useBoard(useParams<{ id: string }>().id, true);
  const { data } = query;
  return (
    <Page
      wide
      tabs={useTeachTabs()}
      title={data?.title ?? t.title}
      lead={data && `${t.title} · ${t[data.status]}`}
      actions={data && <Actions board={data} />}
    >
      <Loaded query={query}>
        {(board) => (
          <>
            {board.status !== "ended" && <LeadNotice id={board.id} />}
            {board.status !== "ended" && (
              <div className="grid gap-6 lg:grid-cols-[3fr_2fr]">
                <Invitation board={board} />
                <div className="grid min-w-0 gap-6">
                  <LessonControl board={board} />
                  <SiegeControl board={board} />
                  <ChallengeControl board={board} />
                </div>
              </div>
            )}
            {board.status === "ended" && <SiegeControl board={board} />}
            <Standings board={board} />
            {board.status !== "ended" && <LimitsControl board={board} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
