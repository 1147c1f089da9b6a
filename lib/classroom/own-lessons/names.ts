import { toSlug } from "@/lib/persona/import/naming";
import { foldName } from "@/lib/workspace/files";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";

export type Folder = "lessons" | "plans";

export const idOf = (file: string): string => file.replace(/(?:\.zh)?\.md$|\.yaml$/i, "");

/** It avoids the trash's ids too, since plans and drafts still point at those. */
export function freeId(workspace: Workspace, folder: Folder, title: string): string {
  const names = [...workspace.list(folder), ...workspace.listRemoved(folder).map(({ name }) => name)];
  const taken = new Set(names.map((name) => foldName(idOf(name))));
  const slug = toSlug(title);
  const base = isSafeName(slug) ? slug : folder.slice(0, -1);
  let id = base;
  for (let number = 2; taken.has(foldName(id)); number++) id = `${base}-${number}`;
  return id;
}
