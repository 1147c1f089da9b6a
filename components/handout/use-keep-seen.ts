import { useEffect } from "react";
import { useLedBoard } from "@/components/classroom/use-vote";
import type { Place } from "@/components/lessons/experiments";
import { runOf, textOf } from "@/lib/classroom/handout/sighting";
import type { Sighting } from "@/lib/classroom/handout/types";
import type { LessonStep } from "@/lib/classroom/lesson-format";
import type { SeenReply } from "@/lib/classroom/seen";
import { useRole } from "@/lib/client/actor";
import { lastSeenKey, noteLastSeen } from "./last-seen";
import { sendSighting } from "./send-sighting";

/**
 * Notes the step on screen for the handouts: in this browser, and in the class that it leads once someone has joined.
 * `replies` are those that are finished and in sight. No argument needs a stable identity.
 */
export function useKeepSeen(place: Place, step: LessonStep, replies: SeenReply[] | undefined): void {
  // An editor's preview is no step of any lesson yet.
  const counts = useRole() === "owner" && !place.draft;
  const board = useLedBoard();
  const run = runOf(replies);

  const key = counts && step.experiment && lastSeenKey(place.lesson, step.experiment);
  const runJson = run && JSON.stringify(run);
  useEffect(() => {
    if (key && runJson) noteLastSeen(key, JSON.parse(runJson));
  }, [key, runJson]);

  const classId = counts && board?.students.length ? board.id : undefined;
  const json =
    classId && JSON.stringify({ lesson: place.lesson, step: place.step, text: textOf(step), run } satisfies Sighting);
  useEffect(() => {
    if (classId && json) void sendSighting(classId, JSON.parse(json));
  }, [classId, json]);
}
