import type { Bilingual } from "@/lib/text/locale";
import { foldKeys, isRecord, type YamlPath } from "@/lib/text/yaml";
import type { Refuse } from "./assertion";

// promptfoo lets `file://NAME` stand for tests, the default test, a prompt, variables, or a check's value.

/** The files beside a suite. Each reader refuses by name what it cannot read. */
export interface SuiteFiles {
  text(name: string, refuse: Refuse): string;
  /** YAML or JSON. */
  data(name: string, refuse: Refuse): unknown;
  /** Each with the words for its place in the file. */
  tests(name: string, refuse: Refuse): { test: unknown; place: Bilingual }[];
}

/** Where a test was written: its path in the suite, and its place in the file that stands there. */
export interface Origin {
  path: YamlPath;
  place?: Bilingual;
}

const SCHEME = "file://";
/** In `tests`, promptfoo also takes a bare path, and a data set's address. */
const BARE_PATH = /^[^\s?]+\.(csv|tsv|ya?ml|jsonl?|xlsx?)$|^huggingface:\/\//i;

function nameIn(value: unknown): string | undefined {
  return typeof value === "string" && value.startsWith(SCHEME) ? value.slice(SCHEME.length).trim() : undefined;
}

/** The suite with what its files hold in place of their names. Anything malformed is left for the schema. */
export function inlineFiles(
  written: Record<string, unknown>,
  files: SuiteFiles,
  refuseAt: (origin: Origin) => Refuse,
): { suite: Record<string, unknown>; origins: Origin[] } {
  const text = (value: unknown, refuse: Refuse): unknown => {
    if (Array.isArray(value)) return value.map((item) => text(item, refuse));
    const name = nameIn(value);
    return name === undefined ? value : files.text(name, refuse).trim();
  };
  const data = (value: unknown, refuse: Refuse): unknown => {
    const name = nameIn(value);
    return name === undefined ? value : files.data(name, refuse);
  };
  const withKeys = (value: unknown, change: (entries: Record<string, unknown>) => object): unknown => {
    const folded = foldKeys(value, 1);
    return isRecord(folded) ? { ...folded, ...change(folded) } : value;
  };
  const inlineTest = (test: unknown, refuse: Refuse): unknown =>
    withKeys(test, ({ question, vars, assert }) => {
      const checks = Array.isArray(assert) ? assert.flatMap((check) => data(check, refuse)) : data(assert, refuse);
      return {
        question: text(question, refuse),
        vars: withKeys(data(vars, refuse), (all) =>
          Object.fromEntries(Object.entries(all).map(([name, value]) => [name, text(value, refuse)])),
        ),
        assert: Array.isArray(checks)
          ? checks.map((check) => withKeys(check, ({ value }) => ({ value: text(value, refuse) })))
          : checks,
      };
    });

  const at = (...path: YamlPath): Refuse => refuseAt({ path });
  const folded = foldKeys(written, 1);
  const { tests = [], defaulttest, prompts, scenarios, ...rest } = isRecord(folded) ? folded : written;
  if (scenarios)
    at("scenarios")([
      '"scenarios" are not read; list their tests under "tests"',
      "不支持“scenarios”；请把其中的测试写在“tests”下",
    ]);

  const entries: [unknown, YamlPath][] = Array.isArray(tests)
    ? tests.map((test, index) => [test, ["tests", index]])
    : [[typeof tests === "string" && !nameIn(tests) ? SCHEME + tests : tests, ["tests"]]];
  const listed = entries.flatMap(([entry, path]): (Origin & { test: unknown })[] => {
    const name =
      nameIn(entry) ??
      (typeof entry === "string" && BARE_PATH.test(entry) ? entry : nameIn(isRecord(entry) && entry.path));
    if (name === undefined) return [{ test: entry, path }];
    return files.tests(name, at(...path)).map(({ test, place }) => {
      const nested = nameIn(test);
      if (nested)
        refuseAt({ path, place })([`name ${nested} in the test set itself`, `请在测试集文件里直接引用 ${nested}`]);
      return { test, path, place };
    });
  });

  const [first] = [prompts].flat();
  const prompt = isRecord(first) ? (first.raw ?? first.id ?? Object.keys(first)[0]) : first;
  const promptFile = nameIn(prompt);
  if (promptFile && /\.(jsonl?|ya?ml|csv)$/i.test(promptFile))
    at("prompts")([
      `${promptFile} is not read as a prompt; use a text file`,
      `${promptFile} 不能用作提示词；请使用文本文件`,
    ]);
  const suite = {
    ...rest,
    // A file can hold several prompts, between lines of three hyphens.
    prompt: promptFile ? files.text(promptFile, at("prompts")).split(/^---$/m)[0]?.trim() : prompt,
    defaulttest: inlineTest(data(defaulttest, at("defaultTest")), at("defaultTest")),
    tests: listed.map(({ test, ...origin }) => inlineTest(test, refuseAt(origin))),
  };
  return { suite, origins: listed };
}
