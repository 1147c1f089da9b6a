import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { lab } from "./lab";

export { hasExamples, promptOf, questionOf } from "./rules-model";

export const testsFor = (rule: string | undefined, questions: string[], check: object) =>
  questions.map((question) => ({ rule, vars: { question }, assert: [check] }));
export const numbered = (word: string, count: number): string[] =>
  Array.from({ length: count }, (_, at) => `${word} ${at}`);

/** A site with the persona `shop`, and with `tests` in its test set. */
export async function shop(source: string, tests?: object[], head = {}) {
  const suite = tests && {
    "suites/shop.yaml": stringify({ persona: "shop", samples: 1, ...head, tests }, { aliasDuplicateObjects: false }),
  };
  const site = await lab(undefined, { "personas/shop.md": source, ...suite });
  const post = async (path: string, json?: object) =>
    (await site.fetch(`/api/personas/shop/rules${path}`, { json })).json();
  const report = async (id: string) => {
    await site.app.runner.ended(id);
    return site.call(`/${id}/rules`);
  };
  return {
    ...site,
    post,
    report,
    rules: async (json = {}) => report((await post("/runs", { propose: tests ? "none" : "new", ...json })).id),
    read: (file: string): string => readFileSync(join(site.workspace, file), "utf8"),
  };
}

export const statuses = ({ rules }) => rules.map(({ line, status }) => `${line} ${status}`);
