import { badProxyAddress } from "./faults";
import { readProxySettings } from "./settings";

type Environment = Parameters<typeof readProxySettings>[0];

/**
 * Sends every `fetch` of this process through the proxies that `env` names, until the result is called.
 * A bad address fails only the requests that need it: a model on this machine still answers.
 */
export async function installProxies(env: Environment): Promise<() => Promise<void>> {
  const settings = readProxySettings(env);
  if (!settings.http && !settings.https) return async () => undefined;
  return (await import("./dispatcher")).installDispatcher(settings);
}

/** One line for each proxy, for the terminal. */
export function describeProxies(env: Environment): string[] {
  const { http, https } = readProxySettings(env);
  return [https, http]
    .filter((proxy) => proxy !== undefined)
    .map((proxy) => (proxy.usable ? `${proxy.address} (${proxy.variable})` : badProxyAddress(proxy).message));
}
