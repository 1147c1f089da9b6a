import type { Actor } from "@/lib/actor";
import type { Services } from "@/lib/agent/input";
import type { Bus } from "@/lib/db/bus";
import { AppError } from "@/lib/errors";
import { PersonaLibrary } from "@/lib/persona/library";
import { versionOf } from "@/lib/persona/persona";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { VersionHistory } from "@/lib/persona/versions";
import { findOpenClass } from "./classes";
import { FairQueue } from "./fair-queue";
import { GuessGuard } from "./guess-guard";
import { meteredModels } from "./metered-models";
import { dropOldVersions, StudentWorkspace } from "./student-workspace";
import { addStudent, type Seat } from "./students";
import { Traffic } from "./traffic";

/** `class` is news for everyone in it, and `board` for the teacher alone. */
export type Audience = "class" | "board";

/** What classes share on one server. All that must outlive it, or be known to other servers, is in SQL. */
export class Classroom {
  readonly traffic = new Traffic();
  private readonly queues = new Map<string, FairQueue>();
  private readonly guard = new GuessGuard();

  constructor(
    readonly services: Services,
    private readonly bus: Bus,
  ) {}

  async join({
    code = "",
    secret,
    nickname,
  }: {
    code?: string;
    secret?: string;
    nickname: string;
  }): Promise<{ actor: Actor; token: string }> {
    const { db } = this.services;
    const room = secret
      ? await findOpenClass(db, "secret", secret)
      : await this.guard.attempt(() => findOpenClass(db, "code", code));
    if (!room) {
      throw new AppError("wrong_code", 404, [
        "No open class has that code. Check it with your teacher.",
        "没有使用这个课堂码的课堂，请向老师核对。",
      ]);
    }
    const joined = await addStudent(db, room, nickname);
    this.changed(room.id, "board");
    return joined;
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
    return { ...this.services, workspace, versions, personas, models, refusesAttachments: !seat.room.attachments };
  }

  queueOf(classId: string): FairQueue {
    const queue = this.queues.get(classId) ?? new FairQueue();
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
