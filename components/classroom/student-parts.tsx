import { useQuery } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import type { OwnSeat } from "@/lib/classroom/types";
import { api, toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useStudentView } from "@/lib/client/queries/classes";
import { usePersonaFile } from "@/lib/client/queries/personas";
import { noteSeat } from "@/lib/client/seats/kept";
import { storageOwner } from "@/lib/client/storage/health";
import { seatText } from "@/lib/client/translations/seats";
import { useHydrated } from "@/lib/client/use-hydrated";
import { oneOf } from "@/lib/errors";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { StudentBar } from "./student-bar";

const isOut = oneOf("not_in_class", "unauthorized");

/** Notes the seat in the browser after each save, and shows the way to that note once the seat is gone. */
function SeatKeeper(): ReactNode {
  const t = useText(seatText);
  const { data: view, error } = useStudentView();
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
  if (!error || !isOut(toWireError(error))) return null;
  return (
    <p className="shrink-0 border-b bg-panel px-3 py-1.5 text-center">
      <a href="/" className="link">
        {t.seeKept}
      </a>
    </p>
  );
}

/** What every page of a student's has. On the join page, the class that they are leaving must not pull them back. */
export function StudentParts(): ReactNode {
  const isJoining = usePathname() === "/join";
  if (!useHydrated() || isJoining) return null;
  return (
    <>
      <StudentBar />
      <SeatKeeper />
    </>
  );
}
