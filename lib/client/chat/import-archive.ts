import { MAX_ARCHIVE_BYTES, notAnArchive, readArchive } from "@/lib/chat/archive";
import type { FolderFile } from "@/lib/chat/write-archive";
import { inLocale, parseLocale } from "@/lib/text/locale";
import { api, toWireError } from "../api";
import { toast } from "../toasts";
import { type Added, addChats } from "./add-chats";

/** Gives the reasons for which files could not be put back. */
function restoreFolder(chat: string, files: FolderFile[]): Promise<string[]> {
  const path = `/api/chat-folder?${new URLSearchParams({ chat })}`;
  return api<string[]>(path, { method: "PUT", body: { files } }).catch((error) => [toWireError(error).message]);
}

/** Takes in a JSON file that Soulscope exported. */
export async function importArchive(file: Blob): Promise<Added> {
  const limit = MAX_ARCHIVE_BYTES / 1024 / 1024;
  if (file.size > MAX_ARCHIVE_BYTES) throw notAnArchive([`the file is over ${limit} MB`, `文件超过 ${limit} MB`]);
  const entries = readArchive(new Uint8Array(await file.arrayBuffer()));
  const added = await addChats(entries);
  const faults: string[] = [];
  for (const [at, { files }] of entries.entries())
    if (files?.length) faults.push(...(await restoreFolder(added.ids[at] ?? "", files)));
  const lead = [
    "Not all of the chats' files were put back; importing the same export again adds what is missing. ",
    "对话的文件没有全部恢复；再次导入同一份文件即可补上缺少的部分。",
  ] as const;
  if (faults[0]) toast(inLocale(lead, parseLocale(document.documentElement.lang)) + faults[0]);
  return added;
}
