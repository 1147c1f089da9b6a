import type { z } from "zod";
import type { Bilingual } from "@/lib/text/locale";
import { MAX_YAML_PROBLEMS, parseYaml, type YamlPath, type YamlProblem } from "@/lib/text/yaml";

const parentOf = (path: YamlPath): string => path.slice(0, -1).join(".");
const valueAt = (value: unknown, path: YamlPath): unknown =>
  path.reduce((inner, key) => (inner && typeof inner === "object" ? Reflect.get(inner, key) : undefined), value);

/** The YAML's value, or nothing, with every fault added to `faults`. `before` is the number of lines above it. */
export function readBlock<T>(schema: z.ZodType<T>, yaml: string, before: number, faults: YamlProblem[]): T | undefined {
  const parsed = parseYaml(yaml);
  if ("problem" in parsed) {
    faults.push({ line: before + parsed.problem.line, text: parsed.problem.text });
    return undefined;
  }
  const { data, error } = schema.safeParse(parsed.value ?? {});
  if (!error) return data;
  const found: YamlProblem[] = [];
  const add = (path: YamlPath, text: Bilingual): void => {
    if (found.length < MAX_YAML_PROBLEMS) found.push({ line: before + parsed.lineOf(path), text });
  };
  const misspelt = error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys" ? issue.keys.map((key) => [...issue.path, key]) : [],
  );
  for (const path of misspelt) {
    const name = path.join(".");
    add(path, [
      `"${name}" is not a setting; check its spelling and indentation`,
      `没有“${name}”这项设置，请检查拼写和缩进`,
    ]);
  }
  // A misspelt key also leaves the right one missing, and the spelling is the cause.
  const parents = new Set(misspelt.map(parentOf));
  for (const { code, path, message } of error.issues) {
    const isAbsent = valueAt(parsed.value, path) === undefined;
    if (code === "unrecognized_keys" || (isAbsent && parents.has(parentOf(path)))) continue;
    const name = path.join(".");
    add(path, [`"${name}" is missing or wrong (${message})`, `“${name}”缺失或有误（${message}）`]);
  }
  faults.push(...found.sort((a, b) => a.line - b.line));
  return undefined;
}
