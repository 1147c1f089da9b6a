import { AppError } from "@/lib/errors";
import { getClass } from "./classes";
import type { Classroom } from "./classroom";

const LONGEST_PAUSE_MS = 30 * 60_000;

/** False if the class is still paused when patience runs out. */
async function untilResumed(classroom: Classroom, classId: string): Promise<boolean> {
  for await (const _ of classroom.watch(classId, ["class"], AbortSignal.timeout(LONGEST_PAUSE_MS))) {
    if ((await getClass(classroom.services.db, classId)).status !== "paused") return true;
  }
  return false;
}

/** Calls `work` again each time that a pause has cut it short, so it must keep what it has done. */
export async function acrossPauses(classroom: Classroom, classId: string, work: () => Promise<void>): Promise<void> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      const isPaused = error instanceof AppError && error.code === "class_paused";
      if (!isPaused || !(await untilResumed(classroom, classId))) throw error;
    }
  }
}
