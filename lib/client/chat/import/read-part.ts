import { readChat } from "@/lib/chat/import/read-chat";
import { isTavernRow, readSillyTavern } from "@/lib/chat/import/sillytavern";
import type { Leave, SourceChat } from "@/lib/chat/import/types";
import { type Fields, isFields } from "@/lib/chat/import/values";
import { FORMAT } from "@/lib/chat/write-archive";
import { FileFault, MAX_CHAT_CHARACTERS } from "./faults";
import { type JsonRecord, JsonRecords } from "./json-records";

const OUR_OWN = new RegExp(`^\\s*\\{\\s*"format"\\s*:\\s*"${FORMAT}"`);
/** A file that has shown no chat after this many records is some other JSON. */
const MAX_STRANGERS = 1000;

function parse(record: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(record);
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Turns the text of one file into chats, piece by piece. It throws a FileFault where the file is no export. */
export class PartReader {
  /** Soulscope's own export, which has a reader of its own. */
  isOurs = false;
  isCut = false;
  private readonly records = new JsonRecords();
  private opening = "";
  private isKnown = false;
  private strangers = 0;
  private giants = 0;
  private readonly tavern = { rows: [] as Fields[], characters: 0 };

  constructor(
    private readonly name: string,
    private readonly leave: Leave,
  ) {}

  push(text: string): SourceChat[] {
    if (!this.opening) {
      this.opening = text.trimStart().charAt(0);
      if (!"[{".includes(this.opening)) throw new FileFault("unknown");
      this.isOurs = OUR_OWN.test(text);
    }
    return this.isOurs ? [] : this.records.push(text).flatMap((record) => this.take(record) ?? []);
  }

  end(): SourceChat[] {
    const { lastLine, isCut } = this.records.end();
    this.isCut = isCut || (typeof lastLine === "string" && !parse(lastLine));
    const last = lastLine !== undefined && !this.isCut ? this.take(lastLine) : undefined;
    const { isBackup } = this.records;
    if (!this.isKnown && !isBackup && this.giants === 0) {
      if (this.strangers > 0) throw new FileFault("unknown");
      throw new FileFault(this.isCut ? "cut" : "blank");
    }
    if (isBackup) this.leave("settings");
    const { rows, characters } = this.tavern;
    const isHuge = characters > MAX_CHAT_CHARACTERS;
    this.leave("hugeChats", this.giants + (isHuge ? 1 : 0));
    this.leave(rows.length > 0 ? "damagedMessages" : "damagedChats", this.strangers);
    const tavern = rows.length > 0 && !isHuge ? readSillyTavern(rows, this.name, this.leave) : undefined;
    return [last, tavern].filter((chat) => chat !== undefined);
  }

  private take(record: JsonRecord): SourceChat | undefined {
    if (record === null) return void this.giants++;
    const fields = parse(record);
    const chat = fields && readChat(fields, this.leave);
    if (chat) this.isKnown = true;
    else if (fields && isTavernRow(fields)) {
      this.isKnown = true;
      this.tavern.characters += record.length;
      if (this.tavern.characters <= MAX_CHAT_CHARACTERS) this.tavern.rows.push(fields);
    } else if (!this.isKnown && fields?.format === FORMAT) this.isOurs = true;
    else if (!this.isKnown && fields?.data_files) throw new FileFault("index");
    else if (++this.strangers > MAX_STRANGERS && !this.isKnown) throw new FileFault("unknown");
    return chat;
  }
}
