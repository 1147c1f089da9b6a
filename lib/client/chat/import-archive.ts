import { MAX_ARCHIVE_BYTES, notAnArchive, readArchive } from "@/lib/chat/archive";
import { type Added, addChats } from "./add-chats";

/** Takes in a JSON file that Soulscope exported. */
export async function importArchive(file: Blob): Promise<Added> {
  const limit = MAX_ARCHIVE_BYTES / 1024 / 1024;
  if (file.size > MAX_ARCHIVE_BYTES) throw notAnArchive([`the file is over ${limit} MB`, `文件超过 ${limit} MB`]);
  return addChats(readArchive(new Uint8Array(await file.arrayBuffer())));
}
