import { emitting } from "@/lib/agent/emitting";
import { previewRequest } from "@/lib/agent/prepare";
import { AppError } from "@/lib/errors";
import { planRun, runRequestSchema } from "@/lib/lab/plan";
import { playRun } from "@/lib/lab/play";
import type { Trial } from "@/lib/lab/run-types";
import { hasChecks, type Suite } from "@/lib/lab/suite-types";
import { turnFor } from "@/lib/lab/variant";
import type { StatusEvent } from "@/lib/model/status";
import { acrossPauses } from "./across-pauses";
import { countCall, requireOpen } from "./budget";
import { requireRoomForAttempt } from "./challenge-cost";
import type { Classroom } from "./classroom";
import { requireNotEnded } from "./ended";
import { toSentPersona } from "./entry";
import { meteredModels } from "./metered-models";
import { recordScore, type Seat, seatOf } from "./students";
import type { Attempt } from "./types";

const MAX_CHALLENGE_QUESTIONS = 30;
const HIDE_EVERY = 3;

export type ChallengeEvent =
  StatusEvent | { type: "progress"; done: number; total: number } | ({ type: "attempt" } & Attempt);

/** Where the suite marks no question as hidden, every third one is. */
export function toChallengeSuite(suite: Suite): Suite {
  if (suite.tests.length === 0 || suite.tests.length > MAX_CHALLENGE_QUESTIONS) {
    throw new AppError("bad_suite", 422, [
      `A challenge needs 1 to ${MAX_CHALLENGE_QUESTIONS} questions, and "${suite.name}" has ${suite.tests.length}. Choose another test set.`,
      `挑战需要 1 到 ${MAX_CHALLENGE_QUESTIONS} 个问题，而“${suite.name}”有 ${suite.tests.length} 个。请换一个测试集。`,
    ]);
  }
  const bare = suite.tests.findIndex((test) => !hasChecks(suite, test)) + 1;
  if (bare) {
    throw new AppError("bad_suite", 422, [
      `Question ${bare} of "${suite.name}" has no check, so nobody could pass it. Add one.`,
      `“${suite.name}”的第 ${bare} 个问题没有检查项，谁也无法通过。请添加一项。`,
    ]);
  }
  if (suite.tests.some(({ hidden }) => hidden !== undefined)) return suite;
  return { ...suite, tests: suite.tests.map((test, at) => ({ ...test, hidden: at % HIDE_EVERY === HIDE_EVERY - 1 })) };
}

/** A fault in mid-attempt, in words that fit a challenge. */
function forContestant(error: unknown): unknown {
  if (!(error instanceof AppError)) return error;
  if (error.code === "budget_spent") {
    return new AppError(error.code, error.status, [
      "The budget ran out during this attempt, so it has no score. Ask your teacher to raise the budget.",
      "额度在这次尝试中途用完了，因此没有成绩。请老师提高额度。",
    ]);
  }
  if (error.code !== "regex_too_slow") return error;
  // The pattern may be that of a hidden question, so only the teacher's terminal names it.
  console.error(`A challenge's check failed: ${error.message}`);
  return new AppError(error.code, error.status, [
    "A check took too long on one of the replies. Retry, and tell your teacher if it goes on.",
    "有一项检查在某条回复上耗时过长。请重试；若一直如此，请告诉老师。",
  ]);
}

/** A reload hides an attempt from its page, and a second would be paid for too. */
async function alone({ attempting }: Classroom, { student }: Seat, attempt: () => Promise<void>): Promise<void> {
  if (attempting.has(student.id)) {
    throw new AppError("too_fast", 429, [
      "Your last attempt is still running. Wait for its score; nothing more was charged.",
      "你的上一次尝试还在进行。请等它出成绩；本次没有扣除额度。",
    ]);
  }
  attempting.add(student.id);
  await attempt().finally(() => attempting.delete(student.id));
}

/**
 * Runs the suite once on a student's text, at their expense. Nothing of a hidden question leaves here but a count.
 * What is paid for is finished and scored, even if nobody listens any more.
 */
export function attemptChallenge(
  classroom: Classroom,
  seat: Seat,
  source: string,
): AsyncGenerator<ChallengeEvent, void> {
  async function attempt(emit: (event: ChallengeEvent) => void): Promise<void> {
    const { student, room } = seat;
    if (!room.challenge)
      throw new AppError("no_challenge", 409, [
        "No challenge is set now. Wait for your teacher.",
        "现在没有挑战，请等老师布置。",
      ]);
    const { suite, id } = room.challenge;
    const services = { ...classroom.servicesFor(seat), models: meteredModels(classroom, seat, { isChallenge: true }) };
    requireOpen(room);
    await countCall(services.db, seat);

    const actor = { role: "student" as const, id: student.id };
    const request = runRequestSchema.parse({
      suite: suite.name,
      variants: [{ persona: "soul", source }],
      samples: 1,
      concurrency: 2,
    });
    const plan = await planRun(services, suite, request, actor);
    const [preview] = await Promise.all(
      plan.variants.map((variant) =>
        previewRequest(services, turnFor(variant, [{ role: "user", content: "" }], actor)),
      ),
    );
    if (!preview) throw new Error("an attempt has one variant");
    await requireRoomForAttempt(seat, suite, (await services.models.peek()).counter, preview.body);
    const { tokens } = await toSentPersona(preview);
    const trials = new Map<number, Trial>();
    const total = suite.tests.length;
    emit({ type: "progress", done: 0, total });
    const play = (): Promise<void> =>
      playRun({
        services,
        plan,
        actor,
        signal: new AbortController().signal,
        finished: [...trials.values()],
        strict: true,
        watch: (event) => event.type === "status" && emit(event),
        async save(trial) {
          trials.set(trial.question, trial);
          emit({ type: "progress", done: trials.size, total });
        },
      });
    await acrossPauses(classroom, room.id, play).catch((error: unknown) => Promise.reject(forContestant(error)));

    const replies = suite.tests.map(({ question, hidden }, at) => {
      const { text = "", checks = [], status } = trials.get(at) ?? {};
      return { question, text, checks, pass: status === "pass", hidden };
    });
    const score = {
      passed: replies.filter(({ pass }) => pass).length,
      total,
      tokens,
    };
    const now = await seatOf(services.db, student.id);
    requireNotEnded(now.room);
    // One begun before the challenge was closed still counts, but not towards the next.
    if ((now.room.challenge?.id ?? id) === id) await recordScore(services.db, now.student, score, source);
    classroom.changed(room.id, "board");
    const hiddenPassed = replies.filter(({ pass, hidden }) => pass && hidden).length;
    emit({ type: "attempt", ...score, hiddenPassed, replies: replies.filter(({ hidden }) => !hidden) });
  }
  return emitting((emit) => alone(classroom, seat, () => attempt(emit)));
}
