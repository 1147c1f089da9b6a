import type { Bilingual } from "@/lib/text/locale";
import { foldName } from "@/lib/workspace/files";
import { recall, recallFile } from "./frozen";
import type { Services } from "./input";
import { type Switchable, switchedOff } from "./switches";

/** What it takes to choose a skill or a team. */
export interface Label {
  name: string;
  file: string;
  /** A second name that it answers to. */
  alias?: string;
  on: boolean;
}

type Listed = { name: string; file: string };
export type Shelved<T> = Label & { open(): T | (Listed & { problem: Bilingual }) };

/** The key of the labels in `Frozen.texts`. */
export const shelfKey = (kind: Switchable): string => `${kind}/`;

/** Every skill, or every team. A run keeps all the labels, and the contents of only those that it opens. */
export async function shelfOf<T extends Listed>(
  services: Services,
  kind: Switchable,
  list: (services: Services) => T[],
  aliasOf?: (listed: T) => string | undefined,
): Promise<Shelved<T>[]> {
  const { frozen } = services;
  let live: T[] | undefined;
  const all = (): T[] => (live ??= list(services));
  const off = frozen?.texts[shelfKey(kind)] ? undefined : await switchedOff(services, kind);
  const labels = recall(frozen, shelfKey(kind), () =>
    all().map(
      (one): Label => ({ name: one.name, file: one.file, alias: aliasOf?.(one), on: !off?.has(foldName(one.name)) }),
    ),
  );
  return labels.map(({ name, file, ...label }) => {
    const gone = () => ({ name, file, problem: [`${file} no longer exists.`, `${file} 已不存在。`] as const });
    const read = () => all().find((one) => one.file === file) ?? gone();
    return { name, file, ...label, open: () => recallFile(frozen, file, read) };
  });
}
