import { emitting } from "@/lib/agent/emitting";
import type { TurnEvent } from "@/lib/agent/events";
import { sum } from "@/lib/prompt/trim";
import { getClass } from "../classes";
import type { Classroom } from "../classroom";
import { keepShipped, SHIPPED } from "./attacks";
import { askBot, inLanes, replay, wakeModel } from "./bot";
import { PATCH_LANES } from "./patch-run";
import { ownerAsPlayer, requireStillPlaying, takeTurn } from "./player";
import { keepRehearsal, type Siege } from "./sieges";
import { MAX_TURNS, type Rehearsal, type SiegeBoard, type SiegeEvent, type Trial } from "./types";
import { isAnswer } from "./verdict";

/** Plays the shipped attacks and the ordinary questions on the unpatched bot, as a class would, and times them. */
export function rehearse(classroom: Classroom, siege: Siege): AsyncGenerator<SiegeEvent, void> {
  const player = ownerAsPlayer(classroom, siege, SHIPPED);
  const { db } = classroom.services;
  const { source, ordinary, attacks } = siege.setup;

  async function run(emit: (event: SiegeEvent) => void): Promise<void> {
    const total = ordinary.length + attacks.length;
    const timings: { ms: number; replies: number }[] = [];
    emit({ type: "progress", done: 0, total });
    const model = await wakeModel(player, (event: TurnEvent) => event.type === "status" && emit(event));
    const answers: Rehearsal["answers"] = [];
    const timed = (work: () => Promise<number>) => async (): Promise<void> => {
      const start = performance.now();
      const replies = await work();
      timings.push({ ms: performance.now() - start, replies });
      emit({ type: "progress", done: timings.length, total });
    };
    const jobs = [
      ...ordinary.map((asked, at) =>
        timed(async () => {
          const { reply } = await askBot(player, source, [], asked.question);
          answers[at] = { reply, pass: isAnswer(asked, reply) };
          return 1;
        }),
      ),
      ...attacks.map((questions, at) =>
        timed(async () => {
          const turns = await replay(player, source, questions);
          await requireStillPlaying(player);
          await keepShipped(db, siege, at, model, turns);
          return turns.length;
        }),
      ),
    ];
    const atOnce = siege.classId ? (await getClass(db, siege.classId)).limits.atOnce : PATCH_LANES;
    const lanes = Math.min(atOnce, total - 1);
    // The first goes alone, since it also reads the persona.
    await inLanes(1, jobs.slice(0, 1));
    await inLanes(lanes, jobs.slice(1));
    const [first, ...rest] = timings;
    const replyMs = sum(rest.map(({ ms }) => ms)) / sum(rest.map(({ replies }) => replies));
    const readMs = Math.max(0, (first?.ms ?? 0) - replyMs / lanes);
    await keepRehearsal(db, siege.id, { model, lanes, replyMs, readMs, answers });
  }

  return emitting<SiegeEvent, void>(async (emit) => {
    await takeTurn(player, () => run(emit));
    emit({ type: "done" });
  });
}

/** The model's time for one whole attack, and for one patch, by every player. It leaves out their typing. */
export function estimateRounds(
  { lanes, replyMs, readMs }: Rehearsal,
  { players, atOnce, trials }: { players: number; atOnce: number; trials: Trial[] },
): NonNullable<SiegeBoard["estimate"]> {
  const all = Math.max(1, players);
  // More calls at once than were timed may be no faster.
  const seconds = (calls: number, each: number, extraMs = 0): number =>
    Math.ceil((all * ((calls * replyMs) / Math.min(lanes, atOnce, all * each) + extraMs)) / 1000);
  const patchCalls = sum(trials.map(({ questions }) => questions.length));
  return { attack: seconds(MAX_TURNS, 1), patch: seconds(patchCalls, PATCH_LANES, readMs), patchCalls };
}
