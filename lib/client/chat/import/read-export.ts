import { toChat } from "@/lib/chat/import/to-chat";
import { countInto, type Leave, type LeftOut, type SourceChat } from "@/lib/chat/import/types";
import type { ChatWithMessages } from "@/lib/chat/write-archive";
import type { Locale } from "@/lib/text/locale";
import { decodeStream } from "./decode-stream";
import { type Fault, FileFault } from "./faults";
import { bytesOf, type Part, partsOf, unpack } from "./parts";
import { PartReader } from "./read-part";

/** The page stores a batch in one go, so this bounds how long a key may wait. A chat is never split. */
const BATCH = { chats: 25, messages: 250, characters: 500_000 };
/** Progress moves even through a long stretch with nothing to store. */
const QUIET_SHARE = 0.02;

export interface Batch {
  chats: ChatWithMessages[];
  /** Since the batch before. */
  leftOut: LeftOut;
  /** How much of the file has been read, from 0 to 1. */
  share: number;
  /** Soulscope's own export, for the page to read. */
  archive?: Blob;
  /** Only in the last batch. */
  fault?: Fault;
  isLast?: boolean;
}

/** Gathers chats, and what was left out of them, until the page takes them. */
class Pending {
  share = 0;
  private told = 0;
  private chats: ChatWithMessages[] = [];
  private leftOut: LeftOut = {};
  private messages = 0;
  private characters = 0;

  readonly leave: Leave = (kind, count) => countInto(this.leftOut)(kind, count);

  add(entry: ChatWithMessages): void {
    this.chats.push(entry);
    this.messages += entry.messages.length;
    for (const message of entry.messages) {
      this.characters += message.content.length;
      if (message.role === "assistant") this.characters += message.reasoning?.length ?? 0;
      else for (const file of message.attachments ?? []) this.characters += file.kind === "text" ? file.text.length : 0;
    }
  }

  get isFull(): boolean {
    return this.chats.length >= BATCH.chats || this.messages >= BATCH.messages || this.characters >= BATCH.characters;
  }

  get isOverdue(): boolean {
    return this.share < 1 && this.share - this.told >= QUIET_SHARE;
  }

  take(): Batch {
    const { chats, leftOut, share } = this;
    [this.chats, this.leftOut, this.messages, this.characters, this.told] = [[], {}, 0, 0, share];
    return { chats, leftOut, share };
  }
}

function faultOf(error: unknown): Fault {
  if (error instanceof FileFault) return error.fault;
  // What a browser throws for a file that was moved or changed after it was chosen, and for a folder.
  if (error instanceof DOMException) return "unreadable";
  throw error;
}

/** Reads one chosen file, no further ahead than its batches are taken. */
export async function* readExport(file: File, locale: Locale): AsyncGenerator<Batch, void> {
  const pending = new Pending();
  const { leave } = pending;
  const given = { locale, fileTime: file.lastModified };
  let shareRead = 0;

  function* convert(sources: readonly SourceChat[]): Generator<Batch> {
    // The chats of one piece share its bytes, or a small file would stand at 100% from its first batch.
    const step = (shareRead - pending.share) / sources.length;
    for (const source of sources) {
      pending.share = Math.min(shareRead, pending.share + step);
      const entry = toChat(source, leave, given);
      if (entry) pending.add(entry);
      else leave("emptyChats");
      if (pending.isFull) yield pending.take();
    }
    pending.share = shareRead;
    if (pending.isOverdue) yield pending.take();
  }

  async function* readPart(part: Part, total: number): AsyncGenerator<Batch, Fault | undefined> {
    const reader = new PartReader(part.name, leave);
    const onRead = (bytes: number): void => {
      shareRead = Math.min(1, shareRead + bytes / total);
    };
    try {
      for await (const text of decodeStream(bytesOf(part, onRead))) {
        yield* convert(reader.push(text));
        if (reader.isOurs) break;
      }
      if (reader.isOurs) yield { ...pending.take(), archive: await unpack(part) };
      else yield* convert(reader.end());
      return reader.isCut ? "cut" : undefined;
    } catch (error) {
      return faultOf(error);
    }
  }

  async function* readParts(): AsyncGenerator<Batch, Fault | undefined> {
    const { parts, isCut, isZip } = await partsOf(file, leave);
    const total = parts.reduce((sum, { packed }) => sum + packed.size, 0);
    const faults: (Fault | undefined)[] = [];
    for (const part of parts) faults.push(yield* readPart(part, total));
    if (!isZip) return faults[0];
    const isStranger = (fault?: Fault): boolean => fault === "unknown" || fault === "blank" || fault === "index";
    if (faults.every(isStranger)) {
      pending.take();
      return isCut ? "zipBroken" : faults.includes("index") ? "index" : "zipWithoutChats";
    }
    leave("otherFiles", faults.filter(isStranger).length);
    return faults.find((fault) => fault && !isStranger(fault)) ?? (isCut ? "cut" : undefined);
  }

  let fault: Fault | undefined;
  try {
    fault = yield* readParts();
  } catch (error) {
    fault = faultOf(error);
  }
  yield { ...pending.take(), share: 1, fault, isLast: true };
}
