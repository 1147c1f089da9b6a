import type { Document, Node } from "yaml";
import { type Check, isAsk, type SuiteTest } from "../suite-types";

// How a test set's parts are written as YAML.

export const PRINT = { lineWidth: 0, flowCollectionPadding: false };

/** On one line where it can be. The library can write a line break in such a collection so that it reads back as a key. */
export function lineNode(document: Document, value: unknown): Node {
  return document.createNode(value, { flow: !JSON.stringify(value).includes("\\n"), aliasDuplicateObjects: false });
}

export function checkNode(document: Document, check: Check): Node {
  const { type, value, rule, examples } = check;
  const sides = Object.entries({ ...examples }).filter(([, list]) => list.length > 0);
  if (sides.length === 0 || !isAsk(check)) return lineNode(document, { type, value, rule: rule || undefined });
  const lists = sides.map(([side, list]) => [side, list.map((exchange) => lineNode(document, exchange))]);
  return document.createNode({ type, value, rule: rule || undefined, examples: Object.fromEntries(lists) });
}

/** `bare` keeps the question out of `vars`, where a promptfoo prompt would be filled with it. */
export function testNode(document: Document, test: SuiteTest, bare = false): Node {
  const { question, checks, hidden, rule, history } = test;
  return document.createNode({
    rule: rule || undefined,
    history: history?.length ? history.map((message) => lineNode(document, message)) : undefined,
    ...(bare ? { question } : { vars: lineNode(document, { question }) }),
    assert: checks.length ? checks.map((check) => checkNode(document, check)) : undefined,
    hidden: hidden || undefined,
  });
}
