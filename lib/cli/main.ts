import { fileURLToPath } from "node:url";
import { toAppError } from "@/lib/errors";
import { inLocale, parseLocale } from "@/lib/text/locale";
import { version } from "@/package.json";
import { resolveOptions } from "./app-options";
import { helpText, parseArguments } from "./arguments";
import type { Command } from "./command";
import { importPersonas } from "./import";
import { prompt } from "./prompt";
import { check, fix, shorten } from "./rules";
import { serve } from "./serve";
import { test } from "./test";

const COMMANDS: Record<string, Command> = { serve, check, fix, shorten, test, import: importPersonas, prompt };

async function main(): Promise<number> {
  const parsed = parseArguments(process.argv.slice(2), COMMANDS);
  const { command, flags, operands } = parsed;
  if ("help" in flags || "version" in flags) {
    console.log("help" in flags ? helpText(parsed, COMMANDS) : version);
    return 0;
  }
  // This file runs as dist/cli.mjs.
  const packageRoot = fileURLToPath(new URL("..", import.meta.url));
  const options = resolveOptions(flags, { packageRoot, cwd: process.cwd(), env: process.env });
  return command.run({ options, flags, operands });
}

function report(cause: unknown): number {
  const error = toAppError(cause);
  if (error.code === "internal") console.error(cause);
  else console.error(`soulscope: ${inLocale(error.text, parseLocale(process.env.LC_ALL || process.env.LANG))}`);
  return error.status < 500 ? 2 : 1;
}

const exitCode = await main().catch(report);
// Next keeps handles open, so the process is ended here, once a pipe has taken all the output.
process.stdout.write("", () => process.stderr.write("", () => process.exit(exitCode)));
