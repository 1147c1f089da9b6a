"use client";

import { ArrowRight, ChevronRight, Eye, EyeOff, Minimize2, Presentation, Trash2 } from "lucide-react";
import Link from "next/link";
import { useParams, useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useClicker } from "@/components/lessons/use-clicker";
import { useFit } from "@/components/lessons/use-fit";
import { PageHeader } from "@/components/shell/page-header";
import { Button, buttonClass } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Checkbox } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Menu } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { usePresenting } from "@/components/ui/use-presenting";
import { ROUND, type SiegeBoard } from "@/lib/classroom/siege/types";
import { useRole } from "@/lib/client/actor";
import { api } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useBoard } from "@/lib/client/queries/classes";
import { changeSiege, siegePath, useSiegeBoard } from "@/lib/client/queries/sieges";
import { toastError } from "@/lib/client/toasts";
import { teacherText } from "@/lib/client/translations/classroom";
import { deskText, leadSiegeText, siegeText } from "@/lib/client/translations/siege";
import { Desk } from "./desk";
import { Forecast } from "./forecast";
import { Outline, OwnPlay, StudentSiege, useRoundNames, useTask } from "./play";
import { GuardReport, Projector, Takeaways } from "./projector";

const PLAYED = [ROUND.attack, ROUND.review, ROUND.patch, ROUND.guard];

/** The desk stays shut until it is asked for, since this screen may be the projector. */
function TeachersSide({ board }: { board: SiegeBoard }): ReactNode {
  const t = useText(deskText);
  const [isOpen, setOpen] = useState(false);
  const [names, setNames] = useState<boolean>();
  const showNames = (next: boolean): void => {
    setNames(next);
    changeSiege(board.id, { names: next })
      .catch(toastError)
      .finally(() => setNames(undefined));
  };
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t pt-4">
        <Button icon={isOpen ? EyeOff : Eye} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? t.close : t.open}
        </Button>
        <Checkbox checked={names ?? board.names} onChange={({ target }) => showNames(target.checked)}>
          {t.names}
        </Checkbox>
        {!isOpen && <p className="basis-full text-muted text-xs leading-relaxed">{t.warning}</p>}
      </div>
      {isOpen && <Desk board={board} />}
    </>
  );
}

function Alone({ board }: { board: SiegeBoard }): ReactNode {
  const { id, round } = board;
  if (round === ROUND.ready) return null;
  if (round === ROUND.review) return <Desk board={board} />;
  return (
    <>
      {round >= ROUND.guard && <GuardReport board={board} />}
      {round === ROUND.over && <Takeaways board={board} />}
      <OwnPlay id={id} />
    </>
  );
}

function Siege({ board }: { board: SiegeBoard }): ReactNode {
  const t = useText(leadSiegeText);
  const { more } = useText(teacherText);
  const { title: sieges } = useText(siegeText);
  const router = useRouter();
  const { id, title, round, classId, isClosed } = board;
  const room = useBoard(classId ?? undefined, true).data;
  const names = useRoundNames();
  const task = useTask(board, !classId);
  const [presenting, setPresenting] = usePresenting();
  const [deleting, setDeleting] = useState(false);
  const home = classId ? `/class/${classId}` : "/siege";
  const [reopening, setReopening] = useState<number>();
  async function open(next: number): Promise<void> {
    if (classId && round === ROUND.over) setReopening(next);
    else await changeSiege(id, { round: next }).catch(toastError);
  }
  useClicker(presenting && !isClosed, (by) => names[round + by] && round + by > ROUND.ready && open(round + by));
  const remove = (): Promise<void> => api(siegePath(id), { method: "DELETE" }).then(() => router.replace(home));

  const screen = useFit(presenting ? `round ${round}` : undefined);
  const width = presenting ? "px-[3vw]" : "mx-auto w-full max-w-6xl px-4 md:px-8";
  const type = presenting
    ? "text-[length:calc(clamp(1rem,min(1.7vw,3vh),2.5rem)*var(--fit,1))] py-[1em]"
    : "py-5 md:py-8";
  return (
    <main className="flex min-h-0 flex-1 flex-col">
      <PageHeader>
        <Link href={home} className="max-w-[40%] truncate rounded text-muted hover:text-ink">
          {classId ? (room?.title ?? t.theClass) : sieges}
        </Link>
        <ChevronRight aria-hidden size={14} className="shrink-0 text-muted" />
        <h1 className="min-w-0 flex-1 truncate font-medium">{title}</h1>
        <Menu label={more} items={[{ label: t.delete, icon: Trash2, danger: true, run: () => setDeleting(true) }]} />
      </PageHeader>
      <div ref={screen} tabIndex={presenting ? 0 : undefined} className="relative min-h-0 flex-1 overflow-y-auto">
        <div className={`flex flex-col gap-[1.1em] ${width} ${type}`}>
          {presenting && <h1 className="sr-only">{title}</h1>}
          <div className="flex flex-col gap-[0.3em]">
            <h2 className="font-semibold text-[1.6em] leading-tight tracking-tight">{names[round]}</h2>
            <p className="wrap-anywhere text-[1.1em] leading-relaxed">{task}</p>
          </div>
          {isClosed && <Notice>{t.classEnded}</Notice>}
          {room?.status === "paused" && <Notice tone="warning">{t.classPaused}</Notice>}
          {room?.step && PLAYED.some((one) => one === round) && !isClosed && (
            <Notice
              actions={
                <Button small onClick={() => open(round)}>
                  {t.bringBack}
                </Button>
              }
            >
              {t.inLesson}
            </Notice>
          )}
          {round === ROUND.ready && <Outline />}
          {board.isKnownToClass && !presenting && <Notice tone="warning">{t.known}</Notice>}
          {round === ROUND.patch && board.tests === 0 && <Notice tone="warning">{t.noTests}</Notice>}
          {(!presenting || round === ROUND.ready) && <Forecast board={board} />}
          {classId ? round > ROUND.ready && <Projector board={board} /> : <Alone board={board} />}
          {classId && !presenting && <TeachersSide board={board} />}
        </div>
      </div>
      <div className="border-t">
        <div className={`flex items-center gap-2 py-2 ${width}`}>
          {classId && (
            <Button icon={presenting ? Minimize2 : Presentation} onClick={() => setPresenting(!presenting)}>
              <span className="max-sm:sr-only">{presenting ? t.leave : t.present}</span>
            </Button>
          )}
          <nav aria-label={t.rounds} className="mr-auto flex">
            {PLAYED.map((one) => (
              <Button
                key={one}
                look="quiet"
                className="max-sm:px-2.5!"
                aria-label={names[one]}
                aria-pressed={one === round}
                disabled={isClosed}
                onClick={() => open(one)}
              >
                <span className="xl:hidden">{one}</span>
                <span className="max-xl:hidden">{names[one]}</span>
              </Button>
            ))}
          </nav>
          {round === ROUND.over || isClosed ? (
            <Link href={home} className={buttonClass()}>
              {classId ? t.backToClass : t.another}
            </Link>
          ) : (
            <Button look="primary" icon={ArrowRight} onClick={() => open(round + 1)}>
              {round === ROUND.guard ? t.end : t.startRound(round + 1)}
            </Button>
          )}
        </div>
      </div>
      {reopening !== undefined && (
        <Confirm
          action={t.reopen}
          warning={t.reopenWarning}
          onConfirm={() => changeSiege(id, { round: reopening })}
          onClose={() => setReopening(undefined)}
        />
      )}
      {deleting && (
        <Confirm action={t.delete} warning={t.deleteWarning} onConfirm={remove} onClose={() => setDeleting(false)} />
      )}
    </main>
  );
}

function OwnersSiege(): ReactNode {
  const t = useText(siegeText);
  const query = useSiegeBoard(useParams<{ id: string }>().id);
  if (query.data) return <Siege board={query.data} />;
  const list = (
    <Link href="/siege" className={buttonClass()}>
      {t.all}
    </Link>
  );
  return (
    <Page title={t.title} actions={list}>
      <Loaded query={query}>{() => null}</Loaded>
    </Page>
  );
}

export function SiegePage(): ReactNode {
  return useRole() === "student" ? <StudentSiege /> : <OwnersSiege />;
}
