import { spawn } from "node:child_process";
import { once } from "node:events";

const INHERITED = /^(PATH|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TE?MP|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+)$/i;

/**
 * @typedef {object} ServerProcess
 * @property {string} link The first address of the banner, with the token where there is one.
 * @property {number} pid
 * @property {() => string} output
 * @property {(signal?: NodeJS.Signals) => Promise<number | null>} stop Resolves to the exit code.
 */

/**
 * Starts Soulscope for a test, with none of the developer's own settings, and waits for its banner.
 * @param {string} script
 * @param {string[]} args
 * @param {{ cwd: string, env: Record<string, string | undefined>, nodeArgs?: string[] }} options
 * @returns {Promise<ServerProcess>}
 */
export async function startServerProcess(script, args, { cwd, env, nodeArgs = [] }) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  const child = spawn(process.execPath, [...nodeArgs, script, ...args], {
    cwd,
    env: { NODE_ENV: "production", ...inherited, ...env },
  });
  const exited = once(child, "exit");
  const timer = setTimeout(() => child.kill("SIGKILL"), 60_000);
  let output = "";
  const link = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output += text;
        const ready = /is ready at (\S+)\s/.exec(output);
        if (ready) resolve(ready[1]);
      });
    }
    child.on("close", (code) => reject(new Error(`Soulscope exited with ${code} before it was ready:\n${output}`)));
  }).finally(() => clearTimeout(timer));
  return {
    link,
    pid: child.pid ?? 0,
    output: () => output,
    async stop(signal) {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
