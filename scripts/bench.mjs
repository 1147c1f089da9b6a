import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installIfMissing } from "./lib/install.mjs";
import { fail, ROOT } from "./lib/run.mjs";
import { buildAll, bundle, SERVER_BUNDLES } from "./lib/targets.mjs";

// `npm run bench` runs every file in bench/; `npm run bench -- prefix` runs the ones named, and
// `npm run bench -- page:code,table` some parts of one.
const all = readdirSync(join(ROOT, "bench")).flatMap((file) => (file.endsWith(".ts") ? file.slice(0, -3) : []));
const wanted = (process.argv.length > 2 ? process.argv.slice(2) : all).map((word) => word.split(/[:,]/));
for (const [name = ""] of wanted)
  if (!all.includes(name)) fail(`There is no benchmark "${name}". Choose from: ${all.join(", ")}.`);

installIfMissing();
await buildAll();
for (const [name, ...parts] of wanted) {
  await bundle({ ...SERVER_BUNDLES, entryPoints: [`bench/${name}.ts`], outdir: "dist/bench", packages: "external" });
  const file = join(ROOT, "dist", "bench", `${name}.mjs`);
  const { status } = spawnSync(process.execPath, [file, ...parts], { stdio: "inherit" });
  if (status !== 0) process.exitCode = 1;
  console.log();
}
