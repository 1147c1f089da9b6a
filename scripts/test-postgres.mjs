import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { installIfMissing } from "./lib/install.mjs";
import { fail, run, runTool } from "./lib/run.mjs";

// Starts a PostgreSQL of its own in a temporary folder, and runs the tests that need one.

const DEBIAN_HOME = "/usr/lib/postgresql";
const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;

function findPrograms() {
  const packaged = existsSync(DEBIAN_HOME)
    ? readdirSync(DEBIAN_HOME).map((version) => join(DEBIAN_HOME, version, "bin"))
    : [];
  const folders = [...packaged, ...(process.env.PATH ?? "").split(delimiter)];
  return folders.find((folder) => ["initdb", "pg_ctl", "postgres"].every((name) => existsSync(join(folder, name))));
}

function installPrograms() {
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  if (isRoot && run("apt-get", ["update", "-qq"]))
    run("apt-get", ["install", "-y", "-qq", "postgresql"], { env, quiet: true });
  return (
    findPrograms() ??
    fail("These tests need PostgreSQL's initdb and pg_ctl. Install it, or put its bin folder on PATH.")
  );
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  return port;
}

installIfMissing();
const programs = findPrograms() ?? installPrograms();
const folder = mkdtempSync(join(tmpdir(), "soulscope-postgres-"));
// PostgreSQL refuses to run as root.
if (isRoot) chownSync(folder, NOBODY, NOBODY);
const port = await freePort();

/**
 * @param {string} name
 * @param {string[]} args
 */
function postgres(name, args) {
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: "C" } };
  return (
    spawnSync(join(programs, name), ["-D", "data", ...args], { ...options, stdio: ["ignore", "ignore", "inherit"] })
      .status === 0
  );
}

const started =
  postgres("initdb", ["-U", "soulscope", "-A", "trust", "-E", "UTF8", "--no-sync"]) &&
  postgres("pg_ctl", ["start", "-w", "-l", "log", "-o", `-p ${port} -h 127.0.0.1 -k ${folder}`]);
const env = { SOULSCOPE_TEST_POSTGRES: `postgres://soulscope@127.0.0.1:${port}/postgres` };
const passed = started && runTool("vitest", "vitest", ["run", "lib/db/postgres.test.ts"], { env });
if (started) postgres("pg_ctl", ["stop", "-m", "immediate"]);
await rm(folder, { recursive: true });
if (!passed) fail(started ? "The PostgreSQL tests failed." : "PostgreSQL did not start.");
