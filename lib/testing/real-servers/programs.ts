import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { removeTree } from "@/lib/workspace/tree";

const PROGRAMS = {
  ollama: { setting: "SOULSCOPE_TEST_OLLAMA", conda: "ollama=*=cpu*" },
  "llama-server": { setting: "SOULSCOPE_TEST_LLAMA_SERVER", conda: "llama.cpp=*=cpu*" },
};

export type ProgramName = keyof typeof PROGRAMS;

/** It is not installed and could not be, which is no fault of ours. */
export class ProgramMissing extends Error {}

const INSTALL_MS = 15 * 60_000;
const SUFFIX = process.platform === "win32" ? ".exe" : "";

function findIn(folders: string[], name: string): string | undefined {
  return folders.map((folder) => join(folder, name + SUFFIX)).find((file) => existsSync(file));
}

const onPath = (name: string) => findIn((process.env.PATH ?? "").split(delimiter).filter(Boolean), name);

function fromCondaForge(name: ProgramName): string | undefined {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const prefix = join(cache, "soulscope", "programs", name);
  // An install that was cut short may hold the program without its libraries.
  const finished = join(prefix, ".finished");
  if (!existsSync(finished)) {
    const micromamba = onPath("micromamba");
    if (!micromamba) return undefined;
    process.stderr.write(`Installing ${name} from conda-forge into ${prefix}\n`);
    removeTree(prefix);
    mkdirSync(dirname(prefix), { recursive: true });
    const args = ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", PROGRAMS[name].conda];
    if (spawnSync(micromamba, args, { stdio: ["ignore", 2, 2], timeout: INSTALL_MS }).status !== 0) return undefined;
    writeFileSync(finished, "");
  }
  return findIn([join(prefix, "bin"), join(prefix, "Library", "bin")], name);
}

/** The program's path: from its setting, from PATH, or installed with micromamba. Throws if it cannot be had. */
export function obtainProgram(name: ProgramName): string {
  const { setting } = PROGRAMS[name];
  const named = process.env[setting];
  if (named && !existsSync(named)) throw new Error(`${setting} names ${named}, which does not exist.`);
  const file = named || onPath(name) || fromCondaForge(name);
  if (file) return file;
  const why = onPath("micromamba") ? "micromamba could not install it" : "there is no micromamba to install it";
  throw new ProgramMissing(`${name} is not on PATH, and ${why}. Install it, or set ${setting} to the program's path.`);
}
