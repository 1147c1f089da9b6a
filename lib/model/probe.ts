import { createConnector } from "./connection";
import type { Endpoint } from "./endpoint";

/** Long enough for a local server to load its model. */
const PROBE_MS = 60_000;

/** Asks for a few real tokens, as a chat would, and throws what a chat would meet. */
export async function probe(
  endpoint: Endpoint,
  model: string,
  temperature: number | undefined,
  signal: AbortSignal,
): Promise<void> {
  const { provider, server, baseUrl } = endpoint;
  const patience = { retries: 0, backoffMs: 0, firstTokenMs: PROBE_MS, idleMs: PROBE_MS };
  const summary = { provider, model, baseUrl, source: "settings" as const, contextTokens: null };
  const connection = createConnector({ patience }).open({ summary, server, sampling: { temperature } }, endpoint);
  const call = connection.prepare([{ role: "user", content: "Say OK." }], { max_tokens: 16, quick: true });
  // The first token is proof enough; leaving the loop ends the request.
  for await (const { type } of connection.stream(call, signal)) if (type !== "reworded" && type !== "status") break;
}
