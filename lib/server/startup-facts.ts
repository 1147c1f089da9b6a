import { OWNER } from "@/lib/actor";
import { messageOf } from "@/lib/errors";
import { describeProxies } from "@/lib/http/proxy";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { estimateTokens } from "@/lib/prompt/tokens";
import { loadConfig } from "@/lib/workspace/config";
import type { App } from "./app";
import { countChats } from "./sync/copy";

async function describeModel(app: App): Promise<string> {
  const { model, baseUrl } = await app.models.describe();
  return baseUrl ? `${model} at ${baseUrl}` : `${model}, embedded (runs on this machine, at 127.0.0.1)`;
}

async function describePersona(app: App): Promise<string> {
  const { path, source, body } = app.personas.load(DEFAULT_PERSONA);
  return `${path} (${Buffer.byteLength(source)} bytes, about ${estimateTokens(body)} tokens)`;
}

async function describeChats(app: App): Promise<string[]> {
  const count = await countChats(app.db, OWNER.id);
  const readers = "Anyone with the owner's link or token can read them; students cannot. Settings can erase this copy.";
  return count > 0 ? [`Chats:    ${count} stored on this server. ${readers}`] : [];
}

/** The lines that the terminal shows at start. A fault is shown in its line, since the site can mend it. */
export async function startupFacts(app: App, hasToken: boolean): Promise<string[]> {
  const { config, problems } = loadConfig(app.workspace);
  return [
    `Model:    ${await describeModel(app).catch(messageOf)}`,
    `History:  the last ${config.history.max_rounds} rounds`,
    `Persona:  ${await describePersona(app).catch(messageOf)}`,
    ...(hasToken ? await describeChats(app) : []),
    ...describeProxies(app.options.env).map((line) => `Proxy:    ${line}`),
    ...problems.map(([english]) => `Warning:  ${english}`),
  ];
}
