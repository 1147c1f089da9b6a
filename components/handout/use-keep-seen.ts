import { useEffect } from "react";
import { useLedBoard } from "@/components/classroom/use-vote";
import { runOf, textOf } from "@/lib/classroom/handout/sighting";
import type { Sighting } from "@/lib/classroom/handout/types";
import type { LessonStep } from "@/lib/classroom/lesson-format";
import type { SeenReply } from "@/lib/classroom/seen";
import type { ClassStep } from "@/lib/classroom/types";
import { useRole } from "@/lib/client/actor";
import { lastSeenKey, noteLastSeen } from "./last-seen";
import { sendSighting } from "./send-sighting";

/**
 * Notes the step on screen for the handouts: in this browser, and in the class that it leads once someone has joined.
 * `replies` are those that are finished and in sight. No argument needs a stable identity.
 */
export function useKeepSeen(place: ClassStep, step: LessonStep, replies: SeenReply[] | undefined): void {
  const isOwner = useRole() === "owner";
  const board = useLedBoard();
  const run = runOf(replies);

  const key = isOwner && step.experiment && lastSeenKey(place.lesson, step.experiment);
  const runJson = run && JSON.stringify(run);
  useEffect(() => {
    if (key && runJson) noteLastSeen(key, JSON.parse(runJson));
  }, [key, runJson]);

  const classId = board?.students.length ? board.id : undefined;
  const json =
    classId && JSON.stringify({ lesson: place.lesson, step: place.step, text: textOf(step), run } satisfies Sighting);
  useEffect(() => {
    if (classId && json) void sendSighting(classId, JSON.parse(json));
  }, [classId, json]);
}
