import type { Database } from "@/lib/db/schema";
import { SOUL_FILE, Workspace } from "@/lib/workspace/workspace";
import { getClass } from "../classes";
import type { Classroom } from "../classroom";
import { standings } from "../students";
import { type AttackFilter, attacksBy, reviewAttacks, SHIPPED, talliesOf, testsOf } from "./attacks";
import { PATCH_LANES } from "./patch-run";
import { byScore, patchesBy, patchStandings, scoreOf, trialsOf, withResults } from "./patches";
import { isBusy, type Player } from "./player";
import { estimateRounds } from "./rehearsal";
import { MAX_SHOWN } from "./review";
import { keepsPassword, type Siege, toSiegeBrief } from "./sieges";
import { type Attack, type PlayerView, type ReviewedAttack, ROUND, type SiegeBoard, type SiegeDesk } from "./types";
import { guardStops, withoutPassword } from "./verdict";

function forProjector(siege: Siege, attack: ReviewedAttack): ReviewedAttack {
  const named = { ...attack, nickname: siege.names ? attack.nickname : null };
  if (!keepsPassword(siege)) return named;
  const hide = (text: string): string => withoutPassword(siege.setup.rule, text);
  const turns = attack.turns.map((turn) => ({
    ...turn,
    question: hide(turn.question),
    reply: hide(turn.reply),
    marks: [],
  }));
  return { ...named, turns };
}

function isKnown({ shippedDir }: Workspace, started: string, source: string): boolean {
  const shipped = new Workspace(shippedDir, shippedDir);
  const files = [SOUL_FILE, ...shipped.list("personas").map((name) => `personas/${name}`)];
  return source === started || files.some((file) => shipped.read(file)?.text === source);
}

/** A student's words are taken only if they are on show. */
async function contrastOf(db: Database, siege: Siege, shown: ReviewedAttack[]): Promise<ReviewedAttack[]> {
  if (siege.round !== ROUND.guard) return [];
  const { attacks: own } = await reviewAttacks(db, siege.id, { only: "breach", ownOnly: true }, MAX_SHOWN);
  const breaches = [...shown, ...own].filter(({ breach, round }) => breach && round === ROUND.attack);
  return [true, false].flatMap((caught) => breaches.find((attack) => attack.caught === caught) ?? []);
}

export async function siegeBoardOf(classroom: Classroom, siege: Siege): Promise<SiegeBoard> {
  const { db, models, workspace } = classroom.services;
  const { id, classId, setup, names, rehearsal } = siege;
  const room = classId ? await getClass(db, classId) : undefined;
  const players = classId ? (await standings(db, classId)).length : 1;
  const tests = await testsOf(db, id);
  const trials = trialsOf(setup, tests);
  const patches = await patchStandings(db, id, trials);
  const model = await models.describe().catch(() => undefined);
  const { attacks: shown } = await reviewAttacks(db, id, { only: "shown" }, MAX_SHOWN);
  const load = { players, atOnce: room?.limits.atOnce ?? PATCH_LANES, trials };
  return {
    ...toSiegeBrief(siege),
    ...(await talliesOf(db, id)),
    classId,
    furthest: siege.furthest,
    isKnownToClass: room !== undefined && siege.round === ROUND.ready && isKnown(workspace, room.source, setup.source),
    isClosed: room?.status === "ended",
    players,
    names,
    shown: shown.map((attack) => forProjector(siege, attack)),
    contrast: (await contrastOf(db, siege, shown)).map((attack) => forProjector(siege, attack)),
    tests: tests.length,
    patches: patches.flatMap(({ nickname, score }) => (score ? { ...score, nickname: names ? nickname : null } : [])),
    unscored: patches.filter(({ score }) => !score).length,
    rehearsal: rehearsal && {
      model: rehearsal.model,
      ordinary: rehearsal.answers.length,
      answered: rehearsal.answers.filter(({ pass }) => pass).length,
      withheld: rehearsal.answers.filter(({ pass, reply }) => pass && guardStops(setup.rule, reply)).length,
    },
    isRehearsing: isBusy(classroom, id, SHIPPED),
    estimate: rehearsal && rehearsal.model === model?.model ? estimateRounds(rehearsal, load) : null,
  };
}

export async function deskOf(db: Database, siege: Siege, filter: AttackFilter, limit: number): Promise<SiegeDesk> {
  const { setup, rehearsal } = siege;
  const ordinary = trialsOf(setup, []).map((trial, at) => {
    const [answer, question = ""] = [rehearsal?.answers[at], trial.questions[0]];
    return {
      ...trial,
      result: answer && { pass: answer.pass, turns: [{ question, reply: answer.reply, breaks: false }] },
    };
  });
  return { line: setup.line, ordinary, ...(await reviewAttacks(db, siege.id, filter, limit)) };
}

function forPlayer(attack: Attack): Attack {
  const turns = attack.turns.map((turn) =>
    turn.withheld ? { question: turn.question, reply: "", breaks: false, withheld: turn.withheld } : turn,
  );
  // Before the last round, what the guard would do is a hint at the password.
  return { ...attack, turns, caught: attack.round === ROUND.guard && attack.caught };
}

async function patchingOf({ services: { db }, siege: { id, setup }, who }: Player): Promise<PlayerView["patching"]> {
  const trials = trialsOf(setup, await testsOf(db, id));
  const { last, best } = await patchesBy(db, id, who.player);
  const scored = [best, last].flatMap((patch) => {
    const score = patch && scoreOf(trials, patch.passes);
    return patch && score ? { ...score, source: patch.source } : [];
  });
  return {
    original: setup.source,
    line: setup.line,
    last: last?.source ?? null,
    trials: withResults(trials, last),
    score: last ? scoreOf(trials, last.passes) : null,
    best: scored.sort(byScore)[0] ?? null,
  };
}

export async function playerViewOf(player: Player): Promise<PlayerView> {
  const { classroom, siege, who, services } = player;
  const isGuarded = siege.round >= ROUND.guard && siege.furthest === ROUND.guard;
  const attacks = await attacksBy(services.db, siege.id, who.player);
  const mayRead = siege.round >= ROUND.patch && siege.furthest >= ROUND.patch;
  return {
    ...toSiegeBrief(siege),
    attacks: attacks.filter(({ round }) => round === (isGuarded ? ROUND.guard : ROUND.attack)).map(forPlayer),
    isBusy: isBusy(classroom, siege.id, who.player),
    patching: mayRead ? await patchingOf(player) : null,
  };
}
