import type { Actor } from "@/lib/actor";
import type { Database } from "@/lib/db/schema";
import { AppError } from "@/lib/errors";
import { withoutPicture } from "@/lib/persona/avatar-line";
import { SOUL_FILE, Workspace, type WorkspaceFile } from "@/lib/workspace/workspace";
import type { StudentRow } from "./students";

export const MAX_STUDENT_PERSONA = 20_000;
const KEPT_VERSIONS = 50;

/** For a draft too, and before it is parsed: the whole class waits while that is done. */
export function requirePersonaSize({ role }: Actor, text = ""): void {
  if (role === "student" && text.length > MAX_STUDENT_PERSONA) {
    throw new AppError("too_large", 413, [
      `In a class a persona may have ${MAX_STUDENT_PERSONA} characters. Shorten it.`,
      `课堂里的人设最多 ${MAX_STUDENT_PERSONA} 个字符，请删减。`,
    ]);
  }
}

/** A card's face must not take the room that the students write in. */
export function startingPersona(source: string): string {
  return source.length > MAX_STUDENT_PERSONA / 2 ? withoutPicture(source) : source;
}

export async function dropOldVersions(db: Database, student: string): Promise<void> {
  const newest = db
    .selectFrom("persona_versions")
    .select("version")
    .where("actor", "=", student)
    .orderBy("seen_at", "desc")
    .limit(KEPT_VERSIONS);
  await db.deleteFrom("persona_versions").where("actor", "=", student).where("version", "not in", newest).execute();
}

/** The shipped files, never the teacher's, with the student's own persona as SOUL.md. */
export class StudentWorkspace extends Workspace {
  private source: string;

  constructor(
    shippedDir: string,
    private readonly db: Database,
    private readonly student: Pick<StudentRow, "id" | "source">,
    private readonly onSaved: () => Promise<void>,
  ) {
    super(shippedDir, shippedDir);
    this.source = student.source;
  }

  /** Paths are shown to the student, so they say nothing of the machine. */
  override pathOf(relative: string): string {
    return relative;
  }

  override read(relative: string): WorkspaceFile | null {
    const text = relative === SOUL_FILE ? this.source : this.readShipped(relative)?.text;
    return text === undefined ? null : { text, path: relative };
  }

  override list(folder: string): string[] {
    return folder === "personas" ? new Workspace(this.shippedDir, this.shippedDir).list(folder) : [];
  }

  override write(relative: string, text: string): void {
    if (relative !== SOUL_FILE) {
      throw new AppError("forbidden", 403, [
        "Only your own persona, the first in the list, can be saved. Copy this text into it to keep it.",
        "只有你自己的人设（列表里的第一个）可以保存。请把这段文字复制过去。",
      ]);
    }
    this.source = text;
  }

  /** `flush` checks the version in SQL. */
  override async exclusively<T>(work: () => T): Promise<T> {
    return work();
  }

  override async flush(): Promise<void> {
    const { id, source } = this.student;
    const saving = this.db
      .updateTable("students")
      .set({ source: this.source })
      .where("id", "=", id)
      .where("source", "=", source);
    if (await saving.returning("id").executeTakeFirst()) return this.onSaved();
    throw new AppError("version_conflict", 409, [
      "Your persona was saved in another tab meanwhile. Merge the two, and save again.",
      "你的人设刚在另一个标签页里保存过。请合并后再保存。",
    ]);
  }
}
