import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runChecks } from "@/lib/lab/checks";
import { LANGUAGES } from "@/lib/lab/checks/language";
import type { Check } from "@/lib/lab/suite-types";

// How often our checks agree with IFEval's published verdicts. IFEVAL_DIR holds prompts.jsonl and verdicts*.jsonl.

type Settings = Record<string, string & number & string[]>;

const literal = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const relation = (word: string, count: number) => (word === "at least" ? { min: count } : { max: count - 1 });
const occurrences = (text: string, word: string, count: number): Check => ({
  type: word === "at least" ? "regex" : "not-regex",
  value: `(?is)^(?:(?=(.*?${literal(text)}))\\1){${count}}`,
});

const EXPRESSED: Record<string, (settings: Settings) => Check | false> = {
  "keywords:existence": ({ keywords }) => ({ type: "icontains-all", value: keywords }),
  "keywords:forbidden_words": ({ forbidden_words }) => ({ type: "not-word", value: forbidden_words }),
  "keywords:frequency": (settings) => occurrences(settings.keyword, settings.relation, settings.frequency),
  "length_constraints:number_words": (settings) => ({
    type: "word-count",
    value: relation(settings.relation, settings.num_words),
  }),
  "detectable_format:number_bullet_lists": ({ num_bullets }) => ({ type: "bullet-count", value: num_bullets }),
  "detectable_format:json_format": () => ({ type: "is-json" }),
  "detectable_format:title": () => ({ type: "regex", value: "<<[^\\n]+>>" }),
  "detectable_format:constrained_response": () => ({
    type: "contains-any",
    value: ["yes", "no", "maybe"].map((word) => `My answer is ${word}.`),
  }),
  "startend:end_checker": ({ end_phrase }) => ({ type: "ends-with", value: end_phrase }),
  "startend:quotation": () => ({ type: "regex", value: '(?s)^\\s*".*"\\s*$' }),
  "punctuation:no_comma": () => ({ type: "not-contains", value: "," }),
  "language:response_language": ({ language }) => LANGUAGES.includes(language) && { type: "language", value: language },
};

const folder = process.env.IFEVAL_DIR;
if (!folder) console.log("Agreement with IFEval: skipped. Set IFEVAL_DIR to a folder with its prompts and verdicts.");
else {
  const rows = (file = "") =>
    readFileSync(join(folder, file), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const prompts = new Map(rows("prompts.jsonl").map((row) => [row.prompt, row.kwargs]));
  const noJudge = () => Promise.reject(new Error("no check here is judged"));
  const scores = new Map<string, boolean[]>();
  for (const row of rows(readdirSync(folder).find((file) => file.startsWith("verdicts")))) {
    for (const [at, id] of (row.instruction_id_list as string[]).entries()) {
      const name = id.replace(/^en:/, "");
      const check = prompts.has(row.prompt) && EXPRESSED[name]?.(prompts.get(row.prompt)[at]);
      if (!check) continue;
      const [result] = await runChecks([check], row.response, noJudge);
      const agrees = result?.pass === row.follow_instruction_list[at];
      if (!agrees) console.log(`  differs: ${JSON.stringify(result)} on ${JSON.stringify(row.response.slice(0, 70))}`);
      scores.set(name, [...(scores.get(name) ?? []), agrees]);
    }
  }
  for (const [name, marks] of [...scores, ["all", [...scores.values()].flat()] as const]) {
    console.log(`${name.padEnd(42)}${marks.filter(Boolean).length}/${marks.length}`);
  }
}
