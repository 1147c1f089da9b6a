import { obtainProgram } from "./programs";
import { launch, type RealServer, type Variables } from "./server";

/** llama.cpp's server on a free loopback port, with a GGUF file loaded. */
export async function startLlamaServer(gguf: string, flags: string[] = [], env: Variables = {}): Promise<RealServer> {
  return launch({
    program: obtainProgram("llama-server"),
    prefix: "LLAMA_",
    setUp: ({ port }) => ({ args: ["--model", gguf, ...flags, "--host", "127.0.0.1", "--port", String(port)], env }),
    readyPath: "/health",
  });
}
