import { type Document, isMap, isScalar, isSeq, parseDocument, visit, type YAMLMap } from "yaml";
import { AppError, toAppError } from "@/lib/errors";
import type { Bilingual } from "@/lib/text/locale";
import type { Workspace } from "@/lib/workspace/workspace";
import { exchangeKey } from "../judge/examples";
import {
  allChecks,
  type Check,
  checkKey,
  type Exchange,
  isAsk,
  messagesOf,
  type Suite,
  type SuiteTest,
} from "../suite-types";
import { hasSuite, loadSuite, openSuite, saveSuite } from "./library";
import { checkNode, PRINT, testNode } from "./nodes";
import { assertionSchema, MAX_EXAMPLES } from "./parse";
import { writeSuite } from "./write";

// Small changes to a test set's file, which leave the rest of it as its author wrote it.

const ATTEMPTS = 8;

/** The file's versions before and after. */
export interface Amended {
  from: string | null;
  to: string;
}

type Heading = Pick<Suite, "name" | "persona" | "samples">;

const keyIn = (map: YAMLMap, name: string): unknown =>
  map.items.find(({ key }) => String(key).toLowerCase() === name)?.key ?? name;
const textIn = (map: YAMLMap, name: string): string => String(map.get(keyIn(map, name)) ?? "").trim();

function everyMap(document: Document): YAMLMap[] {
  const maps: YAMLMap[] = [];
  visit(document, { Map: (_, map) => void maps.push(map) });
  return maps;
}

/** `change` says whether it changed anything. Where another writer was quicker, it is made again on their text. */
async function amend(
  workspace: Workspace,
  heading: Heading,
  change: (document: Document, suite: Suite) => boolean,
): Promise<Amended> {
  const { name, persona, samples } = heading;
  const blank: Suite = { name, description: "", persona, samples, threshold: null, checks: [], tests: [] };
  for (let attempt = 1; ; attempt++) {
    const file = hasSuite(workspace, name) ? openSuite(workspace, name) : undefined;
    const document = parseDocument(file?.source ?? writeSuite(blank));
    const isChanged = change(document, file ? await loadSuite(workspace, name) : blank);
    if (file && !isChanged) return { from: file.version, to: file.version };
    if (document.errors.length > 0) throw byHand(name);
    try {
      const { version } = await saveSuite(workspace, name, document.toString(PRINT), file?.version);
      return { from: file?.version ?? null, to: version };
    } catch (error) {
      if (toAppError(error).code !== "version_conflict" || attempt === ATTEMPTS) throw error;
    }
  }
}

const byHand = (name: string): AppError =>
  new AppError("bad_suite", 422, [
    `The test set "${name}" is written in a way that cannot be changed safely from here. Edit its file.`,
    `测试集“${name}”的写法无法在这里安全地修改。请直接编辑它的文件。`,
  ]);

export function notKept(error: unknown): Bilingual {
  const [english, chinese] = toAppError(error).text;
  return [`The new tests were asked, but could not be saved. ${english}`, `新测试已经问过，但没能保存。${chinese}`];
}

const sameTest = (test: SuiteTest): string => JSON.stringify([test.rule, messagesOf(test), test.checks.map(checkKey)]);

/** Makes the file if there is none. A test that it has already is not added twice. */
export function addTests(workspace: Workspace, heading: Heading, tests: readonly SuiteTest[]): Promise<Amended> {
  return amend(workspace, heading, (document, suite) => {
    const known = new Set(suite.tests.map(sameTest));
    const fresh = tests.filter((test) => !known.has(sameTest(test)));
    const root = document.contents;
    if (!isMap(root)) throw byHand(heading.name);
    const key = keyIn(root, "tests");
    const old = root.get(key, true);
    if (old && !isSeq(old) && !isScalar(old)) throw byHand(heading.name);
    const list = isSeq(old) ? old : document.createNode(isScalar(old) && old.value ? [old.value] : []);
    const hasPrompts = root.has(keyIn(root, "prompts")) || root.has(keyIn(root, "prompt"));
    root.set(key, Object.assign(list, { flow: false }));
    for (const test of fresh) document.addIn([key], testNode(document, test, hasPrompts));
    return fresh.length > 0;
  });
}

/** A rule's new words, and the checks that change with them. */
export interface Rewording {
  from: string;
  to: string;
  checks: { from: Check; to: Check }[];
}

export function reword(workspace: Workspace, heading: Heading, rewordings: readonly Rewording[]): Promise<Amended> {
  return amend(workspace, heading, (document) => {
    let isChanged = false;
    for (const map of everyMap(document)) {
      const rewording = rewordings.find(({ from }) => from === textIn(map, "rule"));
      if (!rewording) continue;
      isChanged = true;
      map.set(keyIn(map, "rule"), rewording.to);
      const own = map.get(keyIn(map, "assert"));
      const unnamed = isSeq(own) ? own.items.filter(isMap).filter((check) => !textIn(check, "rule")) : [];
      for (const check of [map, ...unnamed]) {
        const value = check.toJS(document)[String(keyIn(check, "value"))];
        const next = rewording.checks.find(
          ({ from }) => checkKey(from) === checkKey({ type: textIn(check, "type"), value }),
        );
        if (next) check.set(keyIn(check, "value"), document.createNode(next.to.value, { flow: true }));
      }
    }
    return isChanged;
  });
}

/** Gives every check that asks `question` this reply as an example of a Yes or a No, in place of any earlier verdict. */
export function addExample(
  workspace: Workspace,
  heading: Heading,
  question: string,
  exchange: Exchange,
  isYes: boolean,
): Promise<Amended> {
  return amend(workspace, heading, (document, suite) => {
    const asking = everyMap(document).filter(
      (map) => isAsk({ type: textIn(map, "type") }) && textIn(map, "value") === question,
    );
    const owners = asking.filter((map) => map.has(keyIn(map, "examples")));
    if (asking.length === 0)
      throw allChecks(suite).some(({ value }) => value === question) ? byHand(heading.name) : gone(heading.name);
    for (const map of owners.length > 0 ? owners : asking.slice(0, 1)) {
      const type = textIn(map, "type");
      const { examples } = assertionSchema.parse(map.toJS(document));
      const others = (side: Exchange[] = []): Exchange[] =>
        side.filter((one) => exchangeKey(one) !== exchangeKey(exchange));
      const next = { pass: others(examples?.pass), fail: others(examples?.fail) };
      if (next[isYes === (type === "ask") ? "pass" : "fail"].push(exchange) > MAX_EXAMPLES) throw full(heading.name);
      const node = checkNode(document, { type, examples: next });
      if (isMap(node)) Object.assign(map, { flow: false }).set(keyIn(map, "examples"), node.get("examples", true));
    }
    return true;
  });
}

const gone = (name: string): AppError =>
  new AppError("not_found", 404, [
    `The test set "${name}" no longer asks that question, or does not yet. If you reworded its rule, save the persona. Then check again.`,
    `测试集“${name}”里没有这个问题。如果你改写过它对应的规则，请先保存人设，再重新检查。`,
  ]);

const full = (name: string): AppError =>
  new AppError("too_large", 413, [
    `That check has ${MAX_EXAMPLES} examples of this side already. Delete one from the test set "${name}" first.`,
    `这项检查在这一侧已有 ${MAX_EXAMPLES} 个示例。请先在测试集“${name}”里删去一个。`,
  ]);
