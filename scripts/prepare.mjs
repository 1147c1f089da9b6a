// npm runs this for `npm pack` and for an install from git, which need a build, and also after
// installing the checkout's own dependencies, which does not.
import { realpathSync } from "node:fs";
import { sep } from "node:path";
import { ROOT } from "./lib/run.mjs";

const { INIT_CWD = ROOT, npm_command = "", npm_config_global } = process.env;
const startedHere = (realpathSync(INIT_CWD) + sep).startsWith(ROOT + sep);
const installsDependencies = startedHere && ["ci", "install"].includes(npm_command) && npm_config_global !== "true";

if (!installsDependencies) {
  // Scripts read the tarball's name from the standard output of `npm pack`.
  console.log = console.error;
  await import("./build.mjs");
}
