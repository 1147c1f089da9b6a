import { useQuery } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import type { OwnSeat } from "@/lib/classroom/types";
import { api, toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useStudentView } from "@/lib/client/queries/classes";
import { usePersonaFile } from "@/lib/client/queries/personas";
import { noteSeat } from "@/lib/client/seats/kept";
import { useClassDeleted } from "@/lib/client/seats/use-class-deleted";
import { storageOwner } from "@/lib/client/storage/health";
import { seatText } from "@/lib/client/translations/seats";
import { useHydrated } from "@/lib/client/use-hydrated";
import { oneOf } from "@/lib/errors";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { StudentBar } from "./student-bar";

const isOut = oneOf("not_in_class", "unauthorized");

/** Notes the seat in the browser after each save. Gives the id of its class, even once the seat is gone. */
function useKeptSeat(): string | undefined {
  const view = useStudentView().data;
  const [classId, setClassId] = useState<string>();
  const version = usePersonaFile(DEFAULT_PERSONA, Number.POSITIVE_INFINITY).data?.version;
  const { data: seat } = useQuery({
    queryKey: ["seat", version, view?.title, view?.nickname],
    queryFn: () => api<OwnSeat>("/api/class/seat"),
    gcTime: 0,
  });
  useEffect(() => {
    if (!seat) return;
    // Another tab has joined as someone else, and this one still holds the stores of who it was.
    if (seat.student !== storageOwner()) location.replace("/class");
    else noteSeat(seat);
  }, [seat]);
  if (seat && seat.class !== classId) setClassId(seat.class);
  return classId;
}

/** The class's bar, and once the seat is gone, the reason and the way to what the browser kept. */
function SeatBar(): ReactNode {
  const t = useText(seatText);
  const { error } = useStudentView();
  const classId = useKeptSeat();
  const isGone = error !== null && isOut(toWireError(error));
  const isDeleted = useClassDeleted(isGone ? classId : undefined);
  if (!isGone) return <StudentBar />;
  if (isDeleted === undefined) return null;
  return (
    <div role="status" className="flex shrink-0 flex-wrap justify-center gap-x-5 border-b bg-warning/10 px-3 py-1.5">
      <span>{isDeleted ? t.deletedNow : t.removedNow}</span>
      <a href="/" className="link">
        {t.seeKept}
      </a>
    </div>
  );
}

/** What every page of a student's has. On the join page, the class that they are leaving must not pull them back. */
export function StudentParts(): ReactNode {
  const isJoining = usePathname() === "/join";
  return useHydrated() && !isJoining ? <SeatBar /> : null;
}
