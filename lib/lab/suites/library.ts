import path from "node:path";
import { AppError, toAppError } from "@/lib/errors";
import { versionOf } from "@/lib/persona/persona";
import type { Bilingual, Locale } from "@/lib/text/locale";
import { parseYaml, parsingYaml } from "@/lib/text/yaml";
import { findFile, foldName, readText } from "@/lib/workspace/files";
import { isSafeName, type Workspace } from "@/lib/workspace/workspace";
import { mapPaced, stepPaced } from "../pace";
import { allChecks, isJudged, type Suite } from "../suite-types";
import { filesBeside } from "./beside";
import { parseSuite, toSuite } from "./parse";
import { remembering } from "./remember";
import { appendAsText, blankSuite, withQuestion } from "./write";

const parseFile = remembering(parseYaml);
const parseAhead = (file: string, text: string) => parseFile.ahead(file, text, (all) => stepPaced(parsingYaml(all)));

function parseIn(workspace: Workspace, name: string, file: string, text: string): Suite {
  return toSuite(
    parseFile(file, text),
    name,
    file,
    filesBeside((relative) => workspace.read(`suites/${relative}`)?.text),
  );
}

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
    `There is no test set "${name}". Choose from: ${known}.`,
    `没有“${name}”这个测试集。可选：${known}。`,
  ]);
}

export async function loadSuite(workspace: Workspace, name: string): Promise<Suite> {
  const { file, text } = readSuiteFile(workspace, name);
  await parseAhead(file, text);
  return parseIn(workspace, name, file, text);
}

/** One that lies anywhere, for the command line. */
export function loadSuiteAt(file: string): Suite {
  const { dir, name } = path.parse(path.resolve(file));
  const beside = filesBeside((relative) => {
    const found = findFile(dir, relative);
    return found ? readText(found) : undefined;
  });
  return parseSuite(readText(file), name, file, beside);
}

export interface SuiteSummary extends Pick<Suite, "name" | "description" | "persona" | "samples" | "judge"> {
  questions: number;
  /** Some check needs a judge. */
  judged?: boolean;
  /** It came with Soulscope, and may have been changed since. */
  shipped?: "unchanged" | "changed";
  error?: string;
}

export interface SuiteFile {
  name: string;
  source: string;
  version: string;
}

async function summaryOf(workspace: Workspace, name: string, locale: Locale): Promise<SuiteSummary> {
  const original = workspace.readShipped(`suites/${name}.yaml`)?.text;
  const shipped = original === undefined ? undefined : "changed";
  try {
    const suite = await loadSuite(workspace, name);
    const { description, persona, samples, tests, judge } = suite;
    return {
      name,
      description,
      persona,
      samples,
      judge,
      questions: tests.length,
      judged: allChecks(suite).some(isJudged),
      shipped: shipped && readSuiteFile(workspace, name).text === original ? "unchanged" : shipped,
    };
  } catch (error) {
    const { message } = toAppError(error).toWire(locale);
    return { name, description: "", persona: "", samples: 0, questions: 0, shipped, error: message };
  }
}

/** The author's own come first, then the shipped ones that were changed. */
export async function listSuites(workspace: Workspace, locale: Locale): Promise<SuiteSummary[]> {
  const rank = ({ shipped }: SuiteSummary): number => [undefined, "changed", "unchanged"].indexOf(shipped);
  const all = await mapPaced(suiteNames(workspace), (name) => summaryOf(workspace, name, locale));
  return all.sort((a, b) => rank(a) - rank(b));
}

export function openSuite(workspace: Workspace, name: string): SuiteFile {
  const { text } = readSuiteFile(workspace, name);
  return { name, source: text, version: versionOf(text) };
}

export function hasSuite(workspace: Workspace, name: string): boolean {
  return suiteNames(workspace).some((known) => foldName(known) === foldName(name));
}

function fileOf(workspace: Workspace, name: string): string {
  return hasSuite(workspace, name) ? readSuiteFile(workspace, name).file : `suites/${name}.yaml`;
}

function writeChecked(workspace: Workspace, name: string, source: string, version?: string | null): SuiteFile {
  if (!isSafeName(name)) {
    throw new AppError("bad_request", 400, [
      "A test set's name has up to 80 characters, and none of / \\ : * ? \" < > |.",
      '测试集的名字最多 80 个字符，且不能含 / \\ : * ? " < > |。',
    ]);
  }
  const current = hasSuite(workspace, name) ? readSuiteFile(workspace, name) : undefined;
  const file = current?.file ?? `suites/${name}.yaml`;
  if (current && versionOf(current.text) !== version) {
    const text: Bilingual = version
      ? [
          `${file} has changed since you opened it. Save yours as a copy, or discard it.`,
          `${file} 在你打开之后被改动过。请把你的另存为副本，或放弃修改。`,
        ]
      : [`There is a test set "${name}" already. Choose another name.`, `已经有名为“${name}”的测试集，请换一个名字。`];
    throw new AppError("version_conflict", 409, text);
  }
  parseIn(workspace, name, file, source);
  workspace.write(file, source);
  return openSuite(workspace, name);
}

/** `version` is the one that the edit began from; a new suite has none. */
export async function saveSuite(
  workspace: Workspace,
  name: string,
  source: string,
  version?: string | null,
): Promise<SuiteFile> {
  await parseAhead(fileOf(workspace, name), source);
  return workspace.exclusively(() => writeChecked(workspace, name, source, version));
}

/** Makes the suite, for `persona`, if there is none. */
export async function addQuestion(
  workspace: Workspace,
  name: string,
  question: string,
  persona: string,
): Promise<SuiteFile> {
  if (hasSuite(workspace, name)) await loadSuite(workspace, name);
  return workspace.exclusively(() => {
    if (!hasSuite(workspace, name))
      return writeChecked(workspace, name, withQuestion(blankSuite(name, persona), question));
    const { file, text } = readSuiteFile(workspace, name);
    const suite = parseIn(workspace, name, file, text);
    const appended = appendAsText(suite, question, text, parseFile(file, text));
    if (appended === undefined)
      return writeChecked(workspace, name, withQuestion(suite, question, text), versionOf(text));
    workspace.write(file, appended);
    return openSuite(workspace, name);
  });
}
