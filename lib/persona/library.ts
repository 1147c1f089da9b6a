import fs from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { AppError, type ErrorCode, toAppError } from "@/lib/errors";
import type { Bilingual, Locale } from "@/lib/text/locale";
import { loadConfig } from "@/lib/workspace/config";
import { foldName } from "@/lib/workspace/files";
import { isSafeName, SOUL_FILE, type Workspace } from "@/lib/workspace/workspace";
import { greetingsOf } from "./character/character";
import { toSlug } from "./import/naming";
import { readMoves } from "./moves";
import { type Persona, refusalOf, toPersona } from "./persona";
import { PUBLISHED, splitReference } from "./reference";
import { whereIs } from "./shelves";
import { DEFAULT_PERSONA, type PersonaSummary } from "./types";

/** How long a listing runs before other requests get their turn. */
const SLICE_MS = 10;
/** Some disks keep a file's time to two seconds, so a younger file may change again unseen. */
const SETTLED_MS = 2000;
/** The same copy, asked for twice within this time, is a double click. */
const REPEAT_MS = 2000;

export interface StoredPersona extends Persona {
  id: string;
  name: string;
  path: string;
}

export function personaFile(id: string): string {
  if (id.toLowerCase() === DEFAULT_PERSONA) return SOUL_FILE;
  if (isSafeName(id)) return `personas/${id}.md`;
  throw new AppError("bad_persona_id", 400, [
    'A persona id is "soul" or the name of a file in personas/, without a folder or ".md".',
    "人设 id 应为“soul”，或 personas/ 下的文件名（不含目录和“.md”）。",
  ]);
}

export function summarise({ id, name, settings }: StoredPersona): PersonaSummary {
  const { description = "", avatar = null, starters } = settings;
  return { id, name, description, avatar, starters, greeting: greetingsOf(settings)[0]?.text ?? settings.greeting };
}

/** The persona files of a workspace. */
export class PersonaLibrary {
  private listed = new Map<string, { stamp: string; summary: PersonaSummary }>();

  /** `isNew` marks a persona that was made just now, and has no past whatever its id once had. */
  constructor(
    private readonly workspace: Workspace,
    private readonly onRead: (persona: StoredPersona, isNew: boolean) => void,
  ) {}

  /** The file as it is, even when it is empty, since the editor must be able to open that. */
  read(id: string, isNew = false): StoredPersona {
    const file = this.find(id, isNew);
    if (file) return file;
    const renamedTo = this.currentId(id);
    if (renamedTo !== id) {
      const text: Bilingual = [`"${id}" was renamed. Use "${renamedTo}".`, `“${id}”已改名。请使用“${renamedTo}”。`];
      throw new AppError("persona_missing", 404, text, { details: { persona: id, restorable: false, renamedTo } });
    }
    const path = this.workspace.pathOf(personaFile(id));
    throw this.fault(id, "persona_missing", 404, [`${path} does not exist.`, `${path} 不存在。`]);
  }

  /** A persona that can be sent. */
  load(id: string): StoredPersona {
    const persona = this.read(id);
    if (persona.body.trim()) return persona;
    throw this.fault(id, "persona_empty", 422, [`${persona.path} is empty.`, `${persona.path} 是空的。`]);
  }

  /** An id that a rename left free still leads to its persona, for callers that have not heard of it. */
  currentId(id: string): string {
    const file = personaFile(id);
    if (file === SOUL_FILE || this.workspace.stat(file)) return id;
    const movedTo = whereIs(id, readMoves(this.workspace));
    return movedTo && !this.ids().map(foldName).includes(foldName(id)) ? movedTo : id;
  }

  /**
   * What `ID@VERSION` or `ID@published` asks for, with the id as it is now. A persona whose id really holds an `@`
   * wins, and `team@2024` is a plain id while there is no `team`.
   */
  referenceIn(name: string): { id: string; pin: string } | undefined {
    const reference = splitReference(name);
    if (!reference) return undefined;
    const ids = this.ids();
    const own = (id: string): string | undefined => ids.find((other) => foldName(other) === foldName(id));
    if (own(name)) return undefined;
    const id = own(this.currentId(reference.id));
    if (id) return { id, pin: reference.pin };
    return reference.pin === PUBLISHED && this.currentId(name) === name ? reference : undefined;
  }

  /** For whatever would change a persona. */
  refuseReference(name: string): void {
    const reference = this.referenceIn(name);
    if (!reference) return;
    const { id, pin } = reference;
    const [english, chinese] =
      pin === PUBLISHED ? ["the published version", "已发布版本"] : ["one version", "一个版本"];
    throw new AppError("bad_persona_id", 400, [
      `"${name}" names ${english} of "${id}", which cannot be changed. Use "${id}", or make a copy.`,
      `“${name}”是“${id}”的${chinese}，不能修改。请改用“${id}”，或复制一份。`,
    ]);
  }

  ids(): string[] {
    const files = this.workspace.list("personas").filter((name) => /\.md$/i.test(name));
    const ids = files.map((name) => name.slice(0, -".md".length));
    return [DEFAULT_PERSONA, ...ids.filter((id) => isSafeName(id) && personaFile(id) !== SOUL_FILE)];
  }

  /** Reads only the files that have changed since the last time. */
  async list(locale: Locale): Promise<PersonaSummary[]> {
    const { ai_name } = loadConfig(this.workspace).config.persona;
    const listed: typeof this.listed = new Map();
    const summaries: PersonaSummary[] = [];
    let sliceEnd = performance.now() + SLICE_MS;
    for (const id of this.ids()) {
      if (performance.now() > sliceEnd) sliceEnd = await nextTurn().then(() => performance.now() + SLICE_MS);
      const stats = this.workspace.stat(personaFile(id));
      const isSettled = stats && Math.abs(Date.now() - stats.mtimeMs) > SETTLED_MS;
      const stamp = isSettled && [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs, ai_name].join();
      const known = this.listed.get(id);
      const summary = known && known.stamp === stamp ? known.summary : this.summaryOf(id, locale);
      if (stamp && !summary.error) listed.set(id, { stamp, summary });
      summaries.push(summary);
    }
    this.listed = listed;
    return summaries;
  }

  private summaryOf(id: string, locale: Locale): PersonaSummary {
    try {
      const persona = this.load(id);
      return { ...summarise(persona), error: refusalOf(persona, personaFile(id))?.toWire(locale) };
    } catch (error) {
      return { id, name: id, description: "", avatar: null, starters: [], error: toAppError(error).toWire(locale) };
    }
  }

  /** `version` is the one that the edit began from; a new file needs none. */
  save(id: string, source: string, version: string | null | undefined): Promise<StoredPersona> {
    return this.workspace.exclusively(() => this.checkAndWrite(id, source, version));
  }

  /** `save`, for a caller that holds the lock. */
  checkAndWrite(id: string, source: string, version: string | null | undefined): StoredPersona {
    this.refuseReference(id);
    const current = this.find(id);
    const next = toPersona(source);
    if (current && current.version !== version) {
      const text: Bilingual = [
        `${current.path} has changed since you opened it. Load the new version, merge your edit, and save again.`,
        `${current.path} 在你打开之后被改动过。请载入新版本，合并你的修改后再保存。`,
      ];
      throw new AppError("version_conflict", 409, text, { details: { version: current.version } });
    }
    if (!next.body.trim()) {
      throw new AppError("persona_empty", 422, [
        "A persona needs some text below its settings block (the lines between --- at the top). Write a line, then save.",
        "人设在设置区（开头两行 --- 之间的内容）之后需要有正文。请写一些内容再保存。",
      ]);
    }
    this.workspace.write(personaFile(id), next.source);
    // A draft that is saved after its file has gone comes with a version, and is the same persona.
    return this.read(id, !current && !version && personaFile(id) !== SOUL_FILE);
  }

  /** Writes a new file, under an id that no persona has. With `once`, a repeat gets the file that was just written. */
  add(name: string, source: string, once = false): Promise<StoredPersona> {
    return this.workspace.exclusively(() => {
      const isRepeat = (id: string): boolean =>
        Date.now() - (this.workspace.stat(personaFile(id))?.mtimeMs ?? 0) < REPEAT_MS &&
        this.workspace.read(personaFile(id))?.text === source;
      const id = this.freeId(name, (taken) => once && isRepeat(taken));
      return (once && this.find(id)) || this.checkAndWrite(id, source, null);
    });
  }

  /** Brings back the shipped file. Whatever stood in its place is kept beside it. */
  restore(id: string): Promise<StoredPersona> {
    return this.workspace.exclusively(() => this.writeShipped(id));
  }

  private writeShipped(id: string): StoredPersona {
    this.refuseReference(id);
    const file = personaFile(id);
    const shipped = this.workspace.readShipped(file);
    if (!shipped) {
      throw new AppError("not_shipped", 404, [
        `Soulscope ships no persona "${id}". Choose another.`,
        `Soulscope 没有自带“${id}”这个人设。请另选一个。`,
      ]);
    }
    const path = this.workspace.pathOf(file);
    const backup = fs.lstatSync(path, { throwIfNoEntry: false })?.size && `${path}.${Date.now()}.bak`;
    if (backup) fs.renameSync(path, backup);
    try {
      this.workspace.write(file, shipped.text);
    } catch (error) {
      if (backup) fs.renameSync(backup, path);
      throw error;
    }
    return this.read(id);
  }

  /** A nameless persona that has the identity section goes by config.yaml's `ai_name`. */
  nameOf({ settings }: Persona, id: string): string {
    const configured = () =>
      settings.sections.includes("identity") && loadConfig(this.workspace).config.persona.ai_name;
    return settings.name?.trim() || configured() || id;
  }

  /** `willDo` accepts an id although it is taken. */
  freeId(name: string, willDo: (id: string) => boolean = () => false): string {
    const taken = new Set(this.ids().map(foldName));
    const slug = toSlug(name);
    const stem = isSafeName(slug) ? slug : `persona${slug && `-${slug}`}`;
    let id = stem;
    for (let count = 2; taken.has(id) && !willDo(id); count++) id = `${stem}-${count}`;
    return id;
  }

  private find(id: string, isNew = false): StoredPersona | null {
    try {
      const file = this.workspace.read(personaFile(id));
      if (!file) return null;
      const persona = toPersona(file.text);
      const stored = { ...persona, id, path: file.path, name: this.nameOf(persona, id) };
      this.onRead(stored, isNew);
      return stored;
    } catch (error) {
      if (!(error instanceof AppError) || error.code !== "file_unreadable") throw error;
      throw this.fault(id, "persona_unreadable", 422, error.text);
    }
  }

  private fault(id: string, code: ErrorCode, status: number, [english, chinese]: Bilingual): AppError {
    const restorable = this.workspace.readShipped(personaFile(id)) !== null;
    const text: Bilingual = restorable
      ? [`${english} You can restore the shipped persona.`, `${chinese}你可以恢复自带的人设。`]
      : code === "persona_missing"
        ? [
            `${english} If it was deleted on this site, it is in the trash under Personas. Or choose another persona.`,
            `${chinese}如果是在本站删除的，可在“人设”的回收站里找回。也可以另选一个人设。`,
          ]
        : [`${english} Mend the file, or choose another persona.`, `${chinese}请修复该文件，或另选一个人设。`];
    return new AppError(code, status, text, { details: { persona: id, restorable } });
  }
}
