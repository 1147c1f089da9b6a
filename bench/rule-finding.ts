import { readdirSync, readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { findRules, type Rule } from "@/lib/lab/rules/find";
import { proposalFor } from "@/lib/lab/rules/propose";
import { isJudged } from "@/lib/lab/suite-types";
import { readImport } from "@/lib/persona/import/read";
import { toPersona } from "@/lib/persona/persona";

// Whether rule finding loses or invents text, over every persona in the folders of PERSONA_DIRS, in any format that imports.

/** What may be left once the rules are taken out: headings, code, comments and the numbers of a list. */
const NO_RULE = [
  /^[ \t>]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![\s\S]))/gm,
  /^[ \t>]*<!--[\s\S]*?-->.*/gm,
  /^ {0,3}#{1,6}(?:[ \t].*)?$/gm,
  /^[\s>]*(?:[(（]?\d{1,3}[.)、．）]|[-*+] \[[xX]\])/gm,
];

function faultIn(source: string, bodyStart: number, rules: readonly Rule[]): string | undefined {
  let [rest, done] = ["", bodyStart];
  for (const { text, line, from, to } of rules) {
    if (from < done || text !== source.slice(from, to) || line !== source.slice(0, from).split("\n").length)
      return `invented or misplaced: ${text}`;
    [rest, done] = [rest + source.slice(done, from), to];
  }
  const left = NO_RULE.reduce((text, pattern) => text.replace(pattern, ""), rest + source.slice(done));
  const lost = /.*[\p{L}\p{N}].*/u.exec(left)?.[0];
  return lost && `lost: ${lost}`;
}

function sourcesIn(file: string): string[] {
  try {
    return readImport(readFileSync(file), file).personas.map(({ source }) => source);
  } catch {
    console.log(`  No persona: ${file}`);
    return [];
  }
}

const files = (process.env.PERSONA_DIRS ?? "templates/personas")
  .split(delimiter)
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
  .filter((file) => statSync(file).isFile());
const counts = { personas: 0, faulty: 0, rules: 0, code: 0, judge: 0, model: 0 };
for (const file of files) {
  for (const persona of sourcesIn(file).map((source) => toPersona(source))) {
    const { source, body } = persona;
    const rules = findRules(source);
    const fault = faultIn(source, source.lastIndexOf(body), rules);
    if (fault) console.log(`  ${file}: ${fault.slice(0, 200)}`);
    counts.personas++;
    counts.faulty += Number(Boolean(fault));
    counts.rules += rules.length;
    for (const { cases } of rules.flatMap((rule) => proposalFor(rule, persona) ?? []))
      counts[cases.length === 0 ? "model" : cases.some(({ checks }) => checks.some(isJudged)) ? "judge" : "code"]++;
  }
}
console.log(`${counts.rules} rules in ${counts.personas} personas, of which ${counts.faulty} lose or invent text`);
console.log(
  `Tests from the bank: ${counts.code} decided by code, ${counts.judge} by the judge. Written by a model: ${counts.model}`,
);
if (counts.faulty > 0) process.exitCode = 1;
