import { MAX_CHAT_CHARACTERS } from "./faults";

// An export is too large to parse whole, and one bad chat must not cost the others. So this only finds where each
// chat begins and ends, and leaves the parsing of each to JSON.parse.

const [QUOTE, BACKSLASH] = [0x22, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
/** The keys, from the top of a NextChat backup, that lead to its chats. */
const BACKUP_PATH = [/"chat-next-web-store"\s*:\s*$/, /"sessions"\s*:\s*$/];
const KEY_ROOM = 100;

/** The text of one record, or null for one past the limit. */
export type JsonRecord = string | null;

/** Finds the objects of a list, a lone object, the lines of JSON Lines, or the sessions of a NextChat backup. */
export class JsonRecords {
  /** The rest of a backup, with its keys, is passed over unparsed. */
  isBackup = false;
  private isLines = false;
  private depth = 0;
  /** The depth at which records open, or -1 once their list has closed in a backup. */
  private level = 0;
  private inStore = false;
  private inString = false;
  private escaped = false;
  /** What earlier pieces held of the open record. Undefined between records. */
  private held: JsonRecord | undefined;
  private tail = "";

  constructor(private readonly limit = MAX_CHAT_CHARACTERS) {}

  push(text: string): JsonRecord[] {
    const records: JsonRecord[] = [];
    const linesFrom = this.isLines ? 0 : this.scan(text, records);
    if (this.isLines) this.splitLines(text, linesFrom, records);
    this.tail = (this.tail + text.slice(-KEY_ROOM)).slice(-KEY_ROOM);
    return records;
  }

  /** A last line needs no line break, so only parsing it shows whether it is whole. */
  end(): { lastLine?: JsonRecord; isCut: boolean } {
    if (!this.isLines) return { isCut: this.depth > 0 };
    return { lastLine: this.held?.trim() === "" ? undefined : this.held, isCut: false };
  }

  private grown(more: string): JsonRecord {
    const held = this.held === undefined ? "" : this.held;
    return held === null || held.length + more.length > this.limit ? null : held + more;
  }

  private splitLines(text: string, from: number, records: JsonRecord[]): void {
    let start = from;
    for (let end = text.indexOf("\n", start); end >= 0; end = text.indexOf("\n", start)) {
      const line = this.grown(text.slice(start, end));
      if (line?.trim() !== "") records.push(line);
      this.held = undefined;
      start = end + 1;
    }
    this.held = this.grown(text.slice(start));
  }

  /** Gives the place at which it stopped: the end, or that of a first line that was a whole object. */
  private scan(text: string, records: JsonRecord[]): number {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      if (this.inString) at = this.endOfString(text, at);
      else {
        const code = text.charCodeAt(at);
        if (code === QUOTE) this.inString = true;
        else if (code === OPEN_OBJECT || code === OPEN_LIST) {
          if (this.level === 0) this.lookForList(code, text, at);
          if (this.depth++ === this.level) [this.held, start] = ["", at];
        } else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && this.depth > 0) {
          if (--this.depth < this.level && this.isBackup) this.level = -1;
          if (this.depth !== this.level) continue;
          const record = this.grown(text.slice(start, at + 1));
          records.push(record);
          this.held = undefined;
          this.isLines = this.depth === 0 && record?.includes("\n") === false;
          if (this.isLines) return at + 1;
        }
      }
    }
    if (this.held !== undefined) this.held = this.grown(text.slice(start));
    return text.length;
  }

  private endOfString(text: string, from: number): number {
    let at = this.escaped ? from + 1 : from;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) break;
      if (code === BACKSLASH) at++;
    }
    this.escaped = at > text.length;
    this.inString = at >= text.length;
    return at;
  }

  private lookForList(code: number, text: string, at: number): void {
    if (this.depth === 0 && code === OPEN_LIST) this.level = 1;
    const key = BACKUP_PATH[this.depth - 1];
    if (!key) return;
    const isOnPath = key.test((at < KEY_ROOM ? this.tail : "") + text.slice(Math.max(0, at - KEY_ROOM), at));
    if (this.depth === 1) this.inStore = isOnPath;
    else if (this.inStore && isOnPath) [this.isBackup, this.level, this.held] = [true, 3, undefined];
  }
}
