import { isNegated } from "./likeness";

/** Soulscope's and other agents' tools whose names mean nothing else. */
const UNMISTAKABLE =
  /(?<![\w./-])(get_current_time|(?:read|write|edit)_file|list_(?:files|dir)|load_skill|workflow_run|web_(?:search|fetch)|memory_(?:search|get)|sessions_(?:spawn|send)|(?:grep|glob)_search|execute_shell_command|run_terminal_cmd|apply_patch|browser_use|Web(?:Search|Fetch)|TodoWrite)(?![\w-]|\.\w)/g;

// These are everyday words too, so they count only where the sentence treats them as tools.
const EVERYDAY = "exec|memory|todo|spawn|bash|shell|browser|cron";
const IDENTIFIER = "[a-z]+(?:_[a-z]+)+";
const AS_A_TOOL = [
  /`([\w.-]{1,60})(?:\(\))?`\s*(?:tool\b|工具)/gi,
  /(?:\btool|工具)\s*`([\w.-]{1,60})(?:\(\))?`/gi,
  new RegExp(`\\b(${EVERYDAY}|${IDENTIFIER})\\**\\s*(?:tool\\b|工具)`, "gi"),
  /\b[Tt]he (Read|Write|Edit|Grep|Glob|Task) tool\b/g,
  /(?:\b(?:use|call|invoke)|用)\s*`(exec|memory|todo|spawn)`/gi,
];

/** The tools that a line counts on. "You have no exec tool" counts on none. */
export function namedTools(line: string): string[] {
  const names = line.split(/[.;!?]\s|[。；！？，]/).flatMap((clause) =>
    [UNMISTAKABLE, ...AS_A_TOOL]
      .flatMap((pattern) => [...clause.matchAll(pattern)])
      .filter((match) => !isNegated(clause.slice(Math.max(0, match.index - 30), match.index).replace(/^.*,/, "")))
      .map((match) => match[1] ?? ""),
  );
  return [...new Set(names)];
}
