import { messageOf } from "@/lib/errors";
import { describeProxies } from "@/lib/http/proxy";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { estimateTokens } from "@/lib/prompt/tokens";
import { loadConfig } from "@/lib/workspace/config";
import type { App } from "./app";

async function describeModel(app: App): Promise<string> {
  const { model, baseUrl } = await app.models.describe();
  return baseUrl ? `${model} at ${baseUrl}` : `${model}, embedded (runs on this machine, at 127.0.0.1)`;
}

async function describePersona(app: App): Promise<string> {
  const { path, source, body } = app.personas.load(DEFAULT_PERSONA);
  return `${path} (${Buffer.byteLength(source)} bytes, about ${estimateTokens(body)} tokens)`;
}

/** The lines that the terminal shows at start. A fault is shown in its line, since the site can mend it. */
export async function startupFacts(app: App): Promise<string[]> {
  const { config, problems } = loadConfig(app.workspace);
  return [
    `Model:    ${await describeModel(app).catch(messageOf)}`,
    `History:  the last ${config.history.max_rounds} rounds`,
    `Persona:  ${await describePersona(app).catch(messageOf)}`,
    ...describeProxies(app.options.env).map((line) => `Proxy:    ${line}`),
    ...problems.map(([english]) => `Warning:  ${english}`),
  ];
}
