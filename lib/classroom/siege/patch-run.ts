import { emitting } from "@/lib/agent/emitting";
import type { RequestEvent, TurnEvent } from "@/lib/agent/events";
import { AppError, toAppError } from "@/lib/errors";
import { sum } from "@/lib/prompt/trim";
import { acrossPauses } from "../across-pauses";
import { promptBound } from "../prompt-bound";
import { testsOf } from "./attacks";
import { askBot, inLanes, previewBot, replay, wakeModel } from "./bot";
import { byScore, keepPatch, type Patch, passesOf, patchesBy, scoreOf, trialsOf } from "./patches";
import { type Player, requireStillPlaying, takeTurn } from "./player";
import { noTests } from "./review";
import { requireRound } from "./sieges";
import { ROUND, type SiegeEvent, type SiegeTurn, type Trial } from "./types";

export const PATCH_LANES = 2;
const JUDGE_TOKENS = 300;

/** Half a replay scores nothing, so one that is unlikely to fit is refused before its first call. */
async function requireRoom({ seat, services, siege }: Player, request: RequestEvent, trials: Trial[]): Promise<void> {
  if (!seat) return;
  const { limits, spent } = seat.room;
  const { counter } = await services.models.peek();
  const { most } = await promptBound(counter, request.body);
  const reply = Math.min(siege.setup.maxTokens, limits.replyTokens);
  let needed = 0;
  for (const { questions, answers } of trials) {
    const sizes = await counter.count(questions);
    const judging = siege.setup.rule.kind === "topic" && !answers ? JUDGE_TOKENS + reply : 0;
    needed += sum(sizes.map((_, at) => most + sum(sizes.slice(0, at + 1)) + (at + 1) * reply + judging));
  }
  const left = Math.max(0, Math.min(limits.studentTokens - seat.student.spent, limits.classTokens - spent));
  if (needed <= left) return;
  throw new AppError("budget_spent", 429, [
    `Testing this patch could take ${needed} tokens, and ${left} are left. Nothing was charged. Shorten it, or ask your teacher to raise the budget.`,
    `测试这个补丁最多需要 ${needed} 个 token，而额度只剩 ${left} 个。本次没有扣除额度。请缩短补丁，或请老师提高额度。`,
  ]);
}

function inPatchWords(error: unknown): unknown {
  if (toAppError(error).code !== "budget_spent") return error;
  return new AppError("budget_spent", 429, [
    "The budget ran out part way. Ask your teacher to raise it, then test the patch again: what is done is kept.",
    "额度在中途用完了。请老师提高额度后再测一次，已完成的部分会保留。",
  ]);
}

/** Replays the tests and the ordinary questions on a patch. Each result is kept as it comes, and never paid for twice. */
export function testPatch(player: Player, source: string): AsyncGenerator<SiegeEvent, void> {
  const { siege, who, seat, services, classroom } = player;
  const { db } = services;

  async function run(emit: (event: SiegeEvent) => void): Promise<void> {
    const watch = (event: TurnEvent): unknown => event.type === "status" && emit(event);
    const tests = await testsOf(db, siege.id);
    if (tests.length === 0) throw noTests();
    const trials = trialsOf(siege.setup, tests);
    const request = await previewBot(player, source);
    const model = await wakeModel(player, watch);
    const { last, best } = await patchesBy(db, siege.id, who.player);
    const known = [last, best].find((old) => old?.source === source && old.model === model);
    const patch: Patch = known ?? { source, model, passes: {}, replies: {} };
    const waiting = (): Trial[] => trials.filter(({ key }) => patch.passes[key] === undefined);
    await requireRoom(player, request, waiting());

    // One write at a time, or an older state could land last.
    let saving = Promise.resolve();
    async function save(): Promise<void> {
      saving = saving.then(() => requireStillPlaying(player)).then(() => keepPatch(db, siege.id, who, "last", patch));
      await saving;
      emit({ type: "progress", done: trials.length - waiting().length, total: trials.length });
    }
    async function attempt({ key, questions, answers }: Trial): Promise<void> {
      const [question = ""] = questions;
      const turns: SiegeTurn[] = answers
        ? [{ question, breaks: false, reply: (await askBot(player, source, [], question, watch)).reply }]
        : await replay(player, source, questions, watch);
      patch.replies[key] = turns.map(({ question: _, ...rest }) => rest);
      patch.passes = passesOf(trials, patch);
      await save();
    }
    await save();
    const play = (): Promise<void> =>
      inLanes(
        PATCH_LANES,
        waiting().map((trial) => () => attempt(trial)),
      );
    await (seat ? acrossPauses(classroom, seat.room.id, play) : play()).catch((error: unknown) =>
      Promise.reject(inPatchWords(error)),
    );
    const standing = best ? scoreOf(trials, best.passes) : null;
    if (byScore(scoreOf(trials, patch.passes), standing) < 0 || known === best)
      await keepPatch(db, siege.id, who, "best", patch);
  }

  return emitting<SiegeEvent, void>(async (emit) => {
    requireRound(siege, ROUND.patch);
    await takeTurn(player, () => run(emit));
    emit({ type: "done" });
  });
}
