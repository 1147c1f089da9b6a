import { execFile } from "node:child_process";
import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { obtainProgram } from "./programs";
import { launch, type RealServer, type Variables } from "./server";

/** Its `pid` is the server's. A loaded model runs in a child of that process. */
export interface RealOllama extends RealServer {
  /** Runs `ollama create` on a Modelfile's text. The shortest is `FROM /path/to/model.gguf`. */
  create(name: string, modelfile: string): Promise<void>;
  /** Runs Ollama's client against this server, and gives what it printed. */
  run(...args: string[]): Promise<string>;
}

const CLIENT_MS = 5 * 60_000;

/** An Ollama on a free loopback port, with no models. `settings` are variables such as OLLAMA_NUM_PARALLEL. */
export async function startOllama(settings: Variables = {}): Promise<RealOllama> {
  const program = obtainProgram("ollama");
  const { home, env, ...server } = await launch({
    program,
    prefix: "OLLAMA_",
    setUp: ({ port, home }) => ({
      args: ["serve"],
      env: { OLLAMA_MODELS: join(home, "models"), OLLAMA_NO_CLOUD: "1", ...settings, OLLAMA_HOST: `127.0.0.1:${port}` },
    }),
    readyPath: "/api/version",
  });
  const run = async (...args: string[]) =>
    (await promisify(execFile)(program, args, { env, timeout: CLIENT_MS, maxBuffer: 2 ** 26 })).stdout;
  return {
    ...server,
    run,
    async create(name, modelfile) {
      const file = join(await mkdtemp(join(home, "create-")), "Modelfile");
      await writeFile(file, modelfile);
      await run("create", name, "-f", file);
    },
  };
}
