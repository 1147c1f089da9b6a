import Link from "next/link";
import { type ReactNode, useEffect, useRef } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import type { OwnSeat } from "@/lib/classroom/types";
import { useText } from "@/lib/client/locale";
import { useClassDeleted } from "@/lib/client/seats/use-class-deleted";
import { seatText } from "@/lib/client/translations/seats";
import { FormerSeat } from "./former-seat";

const cardsOf = (seats: OwnSeat[]): ReactNode => seats.map((seat) => <FormerSeat key={seat.student} seat={seat} />);

/**
 * Stands in for the sign-in form, in a browser that was a student's. The heading is about the newest seat, and with
 * none left, about the erasure.
 */
export function FormerStudent({ seats, onSignIn }: { seats: OwnSeat[]; onSignIn(): void }): ReactNode {
  const t = useText(seatText);
  const isDeleted = useClassDeleted(seats[0]?.class);
  const isErased = seats.length === 0;
  // The button that had the focus is gone.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (isErased) heading.current?.focus();
  }, [isErased]);
  return (
    <main className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-2xl flex-col gap-4 px-4 pt-5 pb-12 md:pt-10">
        <h1
          ref={heading}
          tabIndex={-1}
          className={`font-semibold text-2xl tracking-tight outline-none ${isDeleted === undefined ? "invisible" : ""}`}
        >
          {isErased ? t.erased : isDeleted ? t.deleted : t.removed}
        </h1>
        <p className="text-muted leading-relaxed">{isErased ? t.nothingLeft : t.kept}</p>
        {cardsOf(seats)}
        <div className="flex flex-wrap gap-2">
          <Link href="/join" className={buttonClass({ look: "primary" })}>
            {t.join}
          </Link>
          <Button look="quiet" onClick={onSignIn}>
            {t.asTeacher}
          </Button>
        </div>
      </div>
    </main>
  );
}

/** For the join page, which is the way to them once the browser is someone's again. */
export function EarlierClasses({ seats }: { seats: OwnSeat[] }): ReactNode {
  return (
    <div className="flex w-full min-w-0 max-w-sm flex-col gap-4">
      <h2 className="font-semibold text-[15px]">{useText(seatText).earlier}</h2>
      {cardsOf(seats)}
    </div>
  );
}
