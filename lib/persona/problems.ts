import type { ReadYaml, YamlProblem } from "@/lib/text/yaml";

/** The model reads these, so whatever follows "#" was more likely meant as text than as a comment. */
const SENT_KEYS = ["greeting", "reminder", "examples", "custom_personality"];
const TEXT_KEYS = [...SENT_KEYS, "name", "description", "avatar", "starters", "skip"];
const QUOTED_LENGTH = 40;

/** Such as "We are #1", which YAML reads as "We are". */
export function alteredTextProblems(yaml: ReadYaml): YamlProblem[] {
  return yaml
    .alteredTexts()
    .filter(({ key, mayBeComment }) => (mayBeComment ? SENT_KEYS : TEXT_KEYS).includes(key))
    .map(({ line, read }) => {
      const end = read.length > QUOTED_LENGTH ? `…${read.slice(-QUOTED_LENGTH).toWellFormed()}` : read;
      return {
        line,
        text: [
          `YAML reads this as “${end}”; put the whole text in quotes`,
          `YAML 会把它读成“${end}”，请给整段文字加上引号`,
        ],
      };
    });
}

/** The first marker that a merge left, ours or git's. One in a code fence is there to be shown. */
export function mergeMarkerLine(source: string): number | undefined {
  let inCode = false;
  const at = source.split("\n").findIndex((line) => {
    if (/^\s*(`{3,}[^`]*$|~{3})/.test(line)) inCode = !inCode;
    return inCode ? line === "<<<<<<< editor" : /^(<{7}|>{7}) \S/.test(line);
  });
  return at < 0 ? undefined : at + 1;
}

export function mergeProblems(source: string): YamlProblem[] {
  const line = mergeMarkerLine(source);
  const text = [
    "a merge left its markers here; keep the lines that you want, and delete <<<<<<<, ======= and >>>>>>>",
    "这里还留着合并标记。请留下需要的内容，删去 <<<<<<<、======= 和 >>>>>>>",
  ] as const;
  return line ? [{ line, text }] : [];
}
