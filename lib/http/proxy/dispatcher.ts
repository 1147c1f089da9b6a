import { Agent, type Dispatcher, getGlobalDispatcher, Pool, ProxyAgent, setGlobalDispatcher } from "undici";
import { type AppError, systemCode } from "@/lib/errors";
import { badProxyAddress, proxyFailed } from "./faults";
import { type ProxySetting, type ProxySettings, proxyFor } from "./settings";

/** Shorter than a chat's or a download's own patience, so that a silent proxy is the one that gets named. */
export const PROXY_PATIENCE = { tunnelMs: 20_000 };

function agentFor({ address, login }: ProxySetting): ProxyAgent {
  const token = login && `Basic ${Buffer.from(`${login.username}:${login.password}`).toString("base64")}`;
  return new ProxyAgent({
    uri: address,
    ...(address.startsWith("socks") ? login : { token }),
    // Many proxies open tunnels to port 443 only, so plain HTTP is handed over as it is.
    proxyTunnel: false,
    clientFactory: (origin, options) => new Pool(origin, { ...options, headersTimeout: PROXY_PATIENCE.tunnelMs }),
  });
}

/** The openai client drops a cause whose own words mention a time-out, so the fault travels one level down. */
const carrying = (fault: AppError): Error => new Error("the proxy failed", { cause: fault });

/** Once an answer has begun, or a request that was sent waits too long for one, the fault is not the proxy's. */
function naming(proxy: ProxySetting, host: string, handler: Dispatcher.DispatchHandler): Dispatcher.DispatchHandler {
  let stage: "connecting" | "sent" | "answered" | "failed" = "connecting";
  return {
    onRequestStart(...args) {
      stage = "sent";
      handler.onRequestStart?.(...args);
    },
    onResponseStart(...args) {
      stage = "answered";
      handler.onResponseStart?.(...args);
    },
    // undici goes on to pass the body of a 407 that it has reported as an error.
    onResponseData: (...args) => stage === "answered" && handler.onResponseData?.(...args),
    onResponseEnd: (...args) => stage === "answered" && handler.onResponseEnd?.(...args),
    onResponseError(controller, error) {
      const isSlow = stage === "sent" && systemCode(error) === "UND_ERR_HEADERS_TIMEOUT";
      const isOwn = stage === "answered" || isSlow || controller?.aborted;
      stage = "failed";
      handler.onResponseError?.(controller, isOwn ? error : carrying(proxyFailed(proxy, host, error)));
    },
  };
}

/** Node's fetch asks the global dispatcher for each request, so each hop of a redirect is routed afresh. */
export function installDispatcher(settings: ProxySettings): () => Promise<void> {
  const previous = getGlobalDispatcher();
  const direct = new Agent();
  const agents = new Map<ProxySetting, ProxyAgent>();
  for (const proxy of [settings.http, settings.https]) if (proxy?.usable) agents.set(proxy, agentFor(proxy));
  setGlobalDispatcher(
    direct.compose((dispatch) => (request, handler) => {
      const url = new URL(String(request.origin));
      const proxy = proxyFor(settings, url);
      if (!proxy) return dispatch(request, handler);
      const agent = agents.get(proxy);
      if (!agent) throw carrying(badProxyAddress(proxy));
      return agent.dispatch(request, naming(proxy, url.hostname, handler));
    }),
  );
  return async () => {
    setGlobalDispatcher(previous);
    await Promise.all([direct, ...agents.values()].map((agent) => agent.destroy()));
  };
}
