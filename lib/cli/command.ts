import { AppError } from "@/lib/errors";
import type { AppOptions } from "@/lib/server/options";
import type { Bilingual } from "@/lib/text/locale";

export interface Flag {
  /** What the help calls its value. A flag without one is a switch. */
  value?: string;
  short?: string;
  help: string;
}

export interface Invocation {
  options: AppOptions;
  /** The flags that were given; a switch has the empty string. */
  flags: Partial<Record<string, string>>;
  operands: string[];
}

export interface Command {
  summary: string;
  /** How the help shows the operands. A command without this takes none. */
  operands?: string;
  flags: Record<string, Flag>;
  /** Resolves to the exit code. An AppError with a 4xx status is bad input, and exits with 2. */
  run(invocation: Invocation): Promise<number>;
}

export function usageError([english, chinese]: Bilingual): AppError {
  return new AppError("usage", 400, [`${english} See --help.`, `${chinese}参见 --help。`]);
}
