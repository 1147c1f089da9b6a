import { existsSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "dotenv";
import { AppError, messageOf, systemCode } from "@/lib/errors";
import { PROXY_VARIABLE } from "@/lib/http/proxy/settings";
import type { AppOptions } from "@/lib/server/options";
import { decodeText } from "@/lib/text/decode";
import { type Invocation, usageError } from "./command";

function readEnvFile(path: string): AppOptions["env"] {
  try {
    const text = decodeText(readFileSync(path));
    if (text === null) throw new Error("not text");
    // Node's own parser lets a line of spaces, or an indented comment, swallow the next setting.
    return parse(text);
  } catch (cause) {
    // Python users often keep a virtual environment in a folder of this name.
    if (["ENOENT", "EISDIR"].includes(systemCode(cause) ?? "")) return {};
    throw new AppError("bad_env_file", 400, [
      `Cannot read ${path} (${messageOf(cause)}). Make it a readable text file, or remove it.`,
      `无法读取 ${path}（${messageOf(cause)}）。请把它改成可读的文本文件，或将其删除。`,
    ]);
  }
}

/** A proxy variable has two spellings, and the environment's wins over the file's in either. */
function overlay(file: AppOptions["env"], env: AppOptions["env"]): AppOptions["env"] {
  const given = new Set(Object.keys(env).map((name) => name.toLowerCase()));
  const kept = Object.entries(file).filter(([name]) => !(PROXY_VARIABLE.test(name) && given.has(name.toLowerCase())));
  return { ...Object.fromEntries(kept), ...env };
}

function folder(flag: string, path: string): string {
  if (!existsSync(path) || statSync(path).isDirectory()) return path;
  throw usageError([`${path} is a file. Give ${flag} a folder.`, `${path} 是文件。请给 ${flag} 一个文件夹。`]);
}

export function resolveOptions(
  flags: Invocation["flags"],
  { packageRoot, cwd, env }: { packageRoot: string; cwd: string; env: AppOptions["env"] },
): AppOptions {
  // An installed package is replaced by each upgrade, so nothing of the user's may live inside it.
  const home = existsSync(join(packageRoot, "lib", "cli")) ? packageRoot : cwd;
  return {
    packageRoot,
    workspaceDir: folder("--workspace", resolve(cwd, flags.workspace ?? join(home, "templates"))),
    shippedDir: join(packageRoot, "dist", "templates"),
    dataDir: folder("--data", resolve(cwd, flags.data ?? join(home, ".soulscope"))),
    env: overlay(readEnvFile(join(cwd, ".env")), env),
  };
}
