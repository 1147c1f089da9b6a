import { readMoves } from "@/lib/persona/moves";
import { whereIs } from "@/lib/persona/shelves";
import { foldName } from "@/lib/workspace/files";
import type { Workspace } from "@/lib/workspace/workspace";
import type { Suite } from "../suite-types";
import { hasSuite, loadSuite, openSuite, suiteNames } from "../suites/library";
import { blankSuite } from "../suites/write";
import { namesIn } from "./subjects";

export interface OwnSuite {
  suite: Suite;
  /** Null where it has no file yet. */
  version: string | null;
}

/** `suites/ID.yaml`. A renamed persona keeps the one that it had, and whoever takes its old id gets another. */
export async function ownSuite(workspace: Workspace, id: string): Promise<OwnSuite> {
  const opened = (suite: Suite): OwnSuite => ({ suite, version: openSuite(workspace, suite.name).version });
  const moves = readMoves(workspace);
  if (hasSuite(workspace, id)) {
    const suite = await loadSuite(workspace, id);
    const successor = whereIs(id, moves);
    const hasLeft =
      successor !== undefined &&
      foldName(successor) === foldName(suite.persona) &&
      foldName(successor) !== foldName(id);
    if (!hasLeft) return opened(suite);
  }
  for (const name of suiteNames(workspace)) {
    // Another test set's fault is reported where it is listed.
    const suite = await loadSuite(workspace, name).catch(() => undefined);
    if (!suite || namesIn(suite).length === 0) continue;
    // One without a `persona` key belongs to whoever had its name.
    const heir = foldName(suite.persona) === foldName(name) ? undefined : whereIs(name, moves);
    if (foldName(heir ?? suite.persona) === foldName(id)) return opened(suite);
  }
  let name = id;
  for (let copy = 2; hasSuite(workspace, name); copy++) name = `${id}-${copy}`;
  return { suite: blankSuite(name, id), version: null };
}
