import { fill } from "@/lib/prompt/template";
import type { Bilingual } from "@/lib/text/locale";
import { foldKeys } from "@/lib/text/yaml";
import { CHECK_KINDS, CHECK_VALUES, splitType } from "../checks/kinds";
import { type Check, type Examples, isAsk } from "../suite-types";

/** A check as a promptfoo file has it. */
export interface Assertion {
  type: string;
  value?: unknown;
  transform?: unknown;
  rule?: string;
  examples?: Examples;
}

export type Refuse = (reason: Bilingual) => never;

const RUNS_CODE = /^(not-)?(javascript|python|ruby|webhook)$/;
const OLDER_NAMES = new Map([
  ["grade", "llm-rubric"],
  ["fn", "javascript"],
  ["eval", "javascript"],
]);
/** promptfoo's other kinds. Taken for a text to equal, they would fail every reply without a word why. */
const FOREIGN =
  /^(not-)?((is|contains|model-graded|context|perplexity)-[a-z-]+|similar|levenshtein|rouge-n|bleu|gleu|meteor|latency|cost|perplexity|factuality|g-eval|answer-relevance|moderation|classifier|select-best|finish-reason)$/;

export const runsCode = (name: string): Bilingual => [
  `"${name}" would run code, which Soulscope never does; use another check`,
  `“${name}”会执行代码，而 Soulscope 从不执行；请改用其他检查`,
];

/** A cell of a CSV's `__expected` column: `TYPE: VALUE`, or the text that the reply must equal. */
export function fromExpected(cell: string): Assertion {
  const [, named = "", value] = /^([a-z-]+)(?:\([\d.]+\))?(?::(.*))?$/s.exec(cell) ?? [];
  const type = (value !== undefined && OLDER_NAMES.get(named)) || named;
  const isKind = splitType(type).kind || RUNS_CODE.test(type) || FOREIGN.test(type);
  // A lone word such as "python" or "cost" is an answer.
  const isCheck = isKind && (value !== undefined || type.includes("-"));
  return isCheck ? { type, value: value?.trim() } : { type: "equals", value: cell };
}

export function toCheck(assertion: Assertion, values: Record<string, string>, refuse: Refuse): Check {
  const { type, value, transform, rule, examples } = assertion;
  if (RUNS_CODE.test(type)) refuse(runsCode(type));
  if (transform !== undefined) refuse(runsCode("transform"));
  const { kind } = splitType(type);
  const known = CHECK_KINDS.join(", ");
  if (!kind) refuse([`there is no check "${type}"; choose from ${known}`, `没有“${type}”这种检查；可选：${known}`]);
  const { data, error } = CHECK_VALUES[kind].safeParse(
    typeof value === "string" ? fill(value, values) : foldKeys(value, 1),
  );
  const reason = error?.issues[0]?.message;
  if (error) refuse([`correct the value of "${type}" (${reason})`, `请更正“${type}”的值（${reason}）`]);
  return { type, value: data, ...(rule && { rule }), ...(examples && isAsk(assertion) && { examples }) };
}
