import { AppError } from "@/lib/http/errors";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import type { Suite } from "../suite-types";
import { parseSuite } from "./parse";

export function suiteNames(workspace: Workspace): string[] {
  return [...new Set(workspace.list("suites").flatMap((file) => /^(.+)\.ya?ml$/i.exec(file)?.[1] ?? []))].filter(
    isSafeName,
  );
}

/** `file` is its path in the workspace. */
export function readSuiteFile(workspace: Workspace, name: string): { file: string; text: string } {
  for (const file of isSafeName(name) ? [`suites/${name}.yml`, `suites/${name}.yaml`] : []) {
    const text = workspace.read(file)?.text;
    if (text !== undefined) return { file, text };
  }
  const known = suiteNames(workspace).join(", ");
  throw new AppError("suite_missing", 404, [
    `There is no suite "${name}". Choose from: ${known}.`,
    `没有“${name}”这个测试集。可选：${known}。`,
  ]);
}

export function loadSuite(workspace: Workspace, name: string): Suite {
  const { file, text } = readSuiteFile(workspace, name);
  return parseSuite(text, name, file);
}
