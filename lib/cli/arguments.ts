import { parseArgs } from "node:util";
import { type Command, type Flag, type Invocation, usageError } from "./command";

export const DEFAULT_COMMAND = "serve";

const COMMON_FLAGS: Record<string, Flag> = {
  workspace: { value: "DIR", help: "Personas and config.yaml; made when absent (default: templates)" },
  data: { value: "DIR", help: "Settings, keys and history (default: .soulscope)" },
  help: { short: "h", help: "Show this help" },
  version: { short: "v", help: "Show the version" },
};

export interface Arguments extends Omit<Invocation, "options"> {
  name: string;
  command: Command;
}

export function parseArguments(argv: string[], commands: Record<string, Command>): Arguments {
  const named = argv[0] !== undefined && !argv[0].startsWith("-") ? argv[0] : undefined;
  const name = named ?? DEFAULT_COMMAND;
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command) throw usageError([`There is no command "${name}".`, `没有“${name}”这个命令。`]);

  const known = new Map(Object.entries({ ...command.flags, ...COMMON_FLAGS }));
  const options = Object.fromEntries(
    [...known].map(
      ([key, { value, short }]) => [key, { type: value ? "string" : "boolean", ...(short && { short }) }] as const,
    ),
  );
  // Not strict, because Node's own messages name no way out and exist in English only.
  const { tokens, positionals } = parseArgs({ args: argv.slice(named ? 1 : 0), options, strict: false, tokens: true });
  const flags: Arguments["flags"] = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const flag = known.get(token.name);
    if (!flag) throw usageError([`There is no option ${token.rawName}.`, `没有 ${token.rawName} 这个选项。`]);
    if (flag.value && (!token.value || (!token.inlineValue && token.value.startsWith("--")))) {
      throw usageError([`${token.rawName} needs a value.`, `${token.rawName} 需要一个值。`]);
    }
    flags[token.name] = token.value ?? "";
  }
  if (positionals.length > 0 && !command.operands) {
    throw usageError([`${name} does not take "${positionals[0]}".`, `${name} 不接受参数“${positionals[0]}”。`]);
  }
  return { name, command, flags, operands: positionals };
}

export function helpText({ name, command }: Arguments, commands: Record<string, Command>): string {
  const row = (left: string, right: string) => `  ${left.padEnd(20)}${right}`;
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS });
  return [
    `Usage: soulscope ${name === DEFAULT_COMMAND ? "[command]" : name} [options] ${command.operands ?? ""}`.trimEnd(),
    "In a checkout: npm start -- [options]",
    "\nCommands:",
    ...Object.entries(commands).map(([key, { operands = "", summary }]) => row(`${key} ${operands}`, summary)),
    "\nOptions:",
    ...flags.map(([key, { short, value = "", help }]) => row(`${short ? `-${short}, ` : ""}--${key} ${value}`, help)),
    "\nThe model comes from OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL (or the same with",
    "DEEPSEEK_), in the environment or in .env, or from the settings page. With none of them,",
    "a small model runs on this machine.",
  ].join("\n");
}
