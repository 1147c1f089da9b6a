import { AppError } from "@/lib/errors";
import type { Locale } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import { readLesson } from "../lesson-parse";
import { parsePlan } from "../plans/library";
import { type Folder, freeId, idOf } from "./names";
import type { Trashed } from "./types";

const folderOf = ({ kind }: Trashed): Folder => `${kind}s`;

/** Those of the files that exist go under one receipt, so that a pair comes back together. */
export function moveToTrash(workspace: Workspace, folder: Folder, id: string, endings: readonly string[]): string {
  const wanted = isSafeName(id) ? endings.map((ending) => foldName(id + ending)) : [];
  const [first, ...others] = workspace.list(folder).filter((name) => wanted.includes(foldName(name)));
  if (!first) {
    throw new AppError("not_found", 404, [
      `"${id}" is gone already. Reload the list.`,
      `“${id}”已经不在了。请刷新列表。`,
    ]);
  }
  const receipt = workspace.remove(`${folder}/${first}`);
  for (const name of others) workspace.move(`${folder}/${name}`, `.trash/${receipt}/${folder}/${name}`);
  return receipt;
}

function titleIn(workspace: Workspace, file: string, locale: Locale): string | undefined {
  try {
    const text = workspace.read(file)?.text ?? "";
    if (/\.md$/i.test(file)) return readLesson(text).lesson.title;
    const { title, title_zh } = parsePlan(text, file);
    return (locale === "zh" && title_zh) || title;
  } catch {
    // A broken file is listed under its id.
    return undefined;
  }
}

/** Deleted lessons and plans, newest first. */
export function listTrash(workspace: Workspace, locale: Locale): Trashed[] {
  const all = (["lesson", "plan"] as const).flatMap((kind) => {
    const removed = workspace.listRemoved(`${kind}s`);
    return [...new Set(removed.map(({ receipt }) => receipt))].flatMap((receipt) => {
      const files = removed.filter((file) => file.receipt === receipt);
      const readers = files.find(({ name }) => /\.zh\.md$/i.test(name) === (locale === "zh")) ?? files[0];
      if (!readers) return [];
      const { name, file } = readers;
      const title = titleIn(workspace, file, locale) || idOf(name);
      const deletedAt = Number.parseInt(receipt, 10);
      return { receipt, kind, id: idOf(name), title, files: files.map(({ name }) => name), deletedAt };
    });
  });
  return all.sort((a, b) => b.deletedAt - a.deletedAt);
}

export function findTrashed(workspace: Workspace, receipt: string): Trashed {
  const found = listTrash(workspace, "en").find((entry) => entry.receipt === receipt);
  if (found) return found;
  throw new AppError("not_in_trash", 404, [
    "That is not in the trash. Reload the list, since it may be back already.",
    "回收站里没有这一项。它可能已经恢复，请刷新列表。",
  ]);
}

/** Returns the id that it came back under, which is a new one if its own has been taken since. */
export function restore(workspace: Workspace, receipt: string): string {
  const entry = findTrashed(workspace, receipt);
  const folder = folderOf(entry);
  const there = workspace.list(folder).map(foldName);
  const id = entry.files.some((name) => there.includes(foldName(name)))
    ? freeId(workspace, folder, entry.id)
    : entry.id;
  for (const name of entry.files) {
    workspace.undoRemove(`${folder}/${name}`, receipt, `${folder}/${id}${name.slice(idOf(name).length)}`);
  }
  return id;
}
