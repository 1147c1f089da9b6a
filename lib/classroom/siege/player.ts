import type { Actor } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import { AppError } from "@/lib/errors";
import { PersonaLibrary } from "@/lib/persona/library";
import { countCall, requireOpen } from "../budget";
import { getClass } from "../classes";
import type { Classroom } from "../classroom";
import { requireNotEnded } from "../ended";
import { meteredModels } from "../metered-models";
import { StudentWorkspace } from "../student-workspace";
import { type Seat, seatOf } from "../students";
import { OWNERS, type Who } from "./attacks";
import { getSiege, noSuchSiege, type Siege } from "./sieges";

/** Whoever makes the calls, in one siege. */
export interface Player {
  classroom: Classroom;
  siege: Siege;
  who: Who;
  /** Absent for the owner. */
  seat?: Seat;
  actor: Actor;
  services: Services;
}

/** The owner's bot is fenced like a student's: no attack reaches a tool or a file, and a rehearsal meets the same bot. */
function fenced(services: Services, actor: Actor, source: string): Services {
  const row = { id: actor.id, source };
  const workspace = new StudentWorkspace(services.workspace.shippedDir, services.db, row, async () => undefined);
  return { ...services, workspace, personas: new PersonaLibrary(workspace, () => undefined) };
}

export function ownerAsPlayer(classroom: Classroom, siege: Siege, player = OWNERS): Player {
  const actor: Actor = { role: "student", id: "siege" };
  const services = fenced(classroom.services, actor, siege.setup.source);
  return { classroom, siege, who: { player, student: null }, actor, services };
}

export async function playerIn(classroom: Classroom, siegeId: string, actor: Actor): Promise<Player> {
  const { db } = classroom.services;
  const siege = await getSiege(db, siegeId);
  if (actor.role === "owner") return ownerAsPlayer(classroom, siege);
  const seat = await seatOf(db, actor.id);
  if (siege.classId !== seat.room.id || !siege.furthest) throw noSuchSiege();
  const services = { ...classroom.servicesFor(seat), models: meteredModels(classroom, seat, { isChallenge: true }) };
  return { classroom, siege, who: { player: actor.id, student: actor.id }, seat, actor, services };
}

const keyOf = (siege: string, player: string): string => `${siege} ${player}`;

export const isBusy = ({ attempting }: Classroom, siege: string, player: string): boolean =>
  attempting.has(keyOf(siege, player));

/** Throws once the siege or the player's seat is gone, or the class has ended. */
export async function requireStillPlaying({ services: { db }, siege, seat }: Player): Promise<void> {
  if (seat) await seatOf(db, seat.student.id);
  const { classId } = await getSiege(db, siege.id);
  if (classId) requireNotEnded(await getClass(db, classId));
}

/** One thing at a time, since a reload hides what is running. For a student it is one call against the rate limit. */
export async function takeTurn(player: Player, work: () => Promise<void>): Promise<void> {
  const { classroom, siege, who, seat, services } = player;
  if (isBusy(classroom, siege.id, who.player)) {
    throw new AppError("too_fast", 429, [
      "Your last try is still running. Wait for it; nothing more was charged.",
      "你的上一次尝试还在进行。请等它完成；本次没有扣除额度。",
    ]);
  }
  const key = keyOf(siege.id, who.player);
  classroom.attempting.add(key);
  try {
    if (seat) {
      requireOpen(seat.room);
      await countCall(services.db, seat);
    } else await requireStillPlaying(player);
    await work();
  } finally {
    classroom.attempting.delete(key);
    if (siege.classId) classroom.changed(siege.classId, "board");
  }
}
