import { useEffect, useEffectEvent, useState } from "react";
import type { Board, ClassStep } from "@/lib/classroom/types";
import { useRole } from "@/lib/client/actor";
import { api } from "@/lib/client/api";
import { useBoard, useStudentView, useTeaching } from "@/lib/client/queries/classes";
import { closeVote } from "@/lib/client/queries/lead-step";
import { toastError } from "@/lib/client/toasts";

/** A draft's step is no class's, even where its lesson and number are the same. */
export type VotePlace = ClassStep & { draft?: true };

export const isAt = (at: ClassStep | null | undefined, { lesson, step }: ClassStep): boolean =>
  at?.lesson === lesson && at.step === step;

/** The class that this browser leads, while it goes on. */
export function useLedBoard(): Board | undefined {
  const { data } = useBoard(useTeaching()[0]);
  return data?.status === "ended" ? undefined : data;
}

/** Closes the class's vote once its answer is on the teacher's screen. A trial run in an empty room closes nothing. */
export function useCloseVote({ draft, ...at }: VotePlace, isAnswered: boolean): void {
  const board = useLedBoard();
  const id = isAnswered && !draft && board?.students.length ? board.id : undefined;
  const close = useEffectEvent((classId: string) => closeVote(classId, at));
  useEffect(() => {
    if (id) void close(id);
  }, [id]);
}

interface Vote {
  /** `own` is a learner's, and `private` a student's while no step is led. Neither leaves the browser. */
  standing: "own" | "private" | "open" | "closed" | "elsewhere";
  chosen: number | undefined;
  choose(choice: number): void;
}

/** While a class is led, a student's tick is the server's word, and never this page's. */
export function useVote(at: ClassStep): Vote {
  const isStudent = useRole() === "student";
  const { data, refetch } = useStudentView();
  const [own, setOwn] = useState<number>();
  if (!isStudent) return { standing: "own", chosen: own, choose: setOwn };
  const isHere = isAt(data?.step, at);
  const isEnded = data?.status === "ended";
  if (data && !isHere && (isEnded || !data.step)) return { standing: "private", chosen: own, choose: setOwn };
  const choose = (choice: number): void => {
    api("/api/class/prediction", { body: { ...at, choice } })
      .catch(toastError)
      .then(() => refetch());
  };
  if (data && !isHere) return { standing: "elsewhere", chosen: undefined, choose };
  return { standing: isEnded || data?.revealed ? "closed" : "open", chosen: data?.prediction ?? undefined, choose };
}
