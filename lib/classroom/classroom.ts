import type { Actor } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import type { Bus } from "@/lib/db/bus";
import { PersonaLibrary } from "@/lib/persona/library";
import { versionOf } from "@/lib/persona/persona";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { VersionHistory } from "@/lib/persona/versions";
import { findOpenClass } from "./classes";
import { FairQueue, type Queue } from "./fair-queue";
import { GuessGuard } from "./guess-guard";
import { meteredModels } from "./metered-models";
import { nicknameKey } from "./nickname";
import { expireReservations, RESERVATIONS } from "./reservations";
import { addStudent, wrongCode } from "./seating";
import { SharedQueue } from "./shared-queue";
import { dropOldVersions, StudentWorkspace } from "./student-workspace";
import { removeStudent, type Seat, seatOf } from "./students";
import { Traffic } from "./traffic";

/** `class` is news for everyone in it, and `board` for the teacher alone. */
export type Audience = "class" | "board";

interface Joining {
  code?: string;
  secret?: string;
  nickname: string;
}

interface Joined {
  actor: Actor;
  /** Absent for one who keeps the seat that they have. */
  token?: string;
  /** The id of the student whose seat was given up for this one. */
  left?: string;
}

/** What classes share on one server. All that must outlive it, or be known to other servers, is in SQL. */
export class Classroom {
  readonly traffic = new Traffic();
  /** Those whose attempt at a challenge, or move in a siege, this server is running. */
  readonly attempting = new Set<string>();
  private readonly queues = new Map<string, Queue>();
  private readonly guard: GuessGuard;
  private readonly sweeping: NodeJS.Timeout;

  constructor(
    readonly services: Services,
    private readonly bus: Bus,
  ) {
    this.guard = new GuessGuard(services.db);
    const sweep = async (): Promise<void> => {
      for (const classId of await expireReservations(services.db)) this.changed(classId, "board");
    };
    // What an outage keeps from one sweep is left for the next.
    this.sweeping = setInterval(() => sweep().catch(() => undefined), RESERVATIONS.leaseMs / 3).unref();
  }

  close(): void {
    clearInterval(this.sweeping);
  }

  /** A browser has one seat in a class. Its row in another class stays, as part of that class's results. */
  async join({ code = "", secret, nickname }: Joining, asking: Actor | null): Promise<Joined> {
    const { db } = this.services;
    const key = nicknameKey(nickname);
    const room = secret
      ? await findOpenClass(db, "secret", secret)
      : await this.guard.attempt(() => findOpenClass(db, "code", code));
    if (!room) throw wrongCode();
    const earlier = asking?.role === "student" ? (await seatOf(db, asking.id)).student : undefined;
    const own = earlier?.class === room.id ? earlier : undefined;
    if (asking && own?.nickname_key === key) return { actor: asking };
    const joined = await addStudent(db, room, nickname, own?.id);
    if (own) await removeStudent(db, room.id, own.id);
    this.changed(room.id, "board");
    return { ...joined, left: own?.id };
  }

  /** Frees the seat and the nickname. An ended class keeps the row, since its results no longer change. */
  async leave(studentId: string): Promise<void> {
    const { room } = await seatOf(this.services.db, studentId);
    if (room.status === "ended") return;
    await removeStudent(this.services.db, room.id, studentId);
    this.changed(room.id, "board");
  }

  /** A student's own workspace and a metered model, in place of the teacher's. Their role caps the tools. */
  servicesFor(seat: Seat): Services {
    const { db, workspace: teachers } = this.services;
    const versions = new VersionHistory(db, seat.student.id);
    const workspace = new StudentWorkspace(teachers.shippedDir, db, seat.student, async () => {
      this.changed(seat.room.id, "board");
      await versions.settled();
      await dropOldVersions(db, seat.student.id);
    });
    const personas = new PersonaLibrary(workspace, (persona) => {
      // The editor reads the persona several times a second, and only a save brings a new text.
      if (persona.id === DEFAULT_PERSONA && persona.source !== seat.student.source) {
        versions.note({ ...persona, source: seat.student.source, version: versionOf(seat.student.source) });
        versions.note(persona);
      }
    });
    const models = meteredModels(this, seat);
    const refusesAttachments = !seat.room.attachments;
    return { ...this.services, workspace, versions, personas, models, refusesAttachments, isFenced: true };
  }

  queueOf(classId: string): Queue {
    const create = (): Queue => (this.bus.isShared ? new SharedQueue(this.services.db, classId) : new FairQueue());
    const queue = this.queues.get(classId) ?? create();
    this.queues.set(classId, queue);
    return queue;
  }

  changed(classId: string, audience: Audience): void {
    this.bus.publish(`${audience}:${classId}`);
  }

  /** Yields at once, and then whenever there is news; the client fetches what it is. */
  async *watch(
    classId: string,
    audiences: readonly Audience[],
    signal: AbortSignal,
  ): AsyncGenerator<{ type: "changed" }, void> {
    for await (const _ of this.bus.listen(
      audiences.map((audience) => `${audience}:${classId}`),
      signal,
    ))
      yield { type: "changed" };
  }
}
