import { z } from "zod";
import type { Environment, HubFile, HubSource } from "./catalogue";
import { hubRefused, hubUnreachable, needsGguf } from "./errors";

export const DEFAULT_HUB = "https://huggingface.co";

export const hubFrom = (env: Environment): string | undefined =>
  env.HF_ENDPOINT?.trim().replace(/\/+$/, "") || undefined;

const REFUSALS = [401, 403, 404, 410, 451];
const ANSWER_TIMEOUT_MS = 30_000;
const listing = z.object({ siblings: z.array(z.object({ rfilename: z.string() })) });

export function hostOf(url: string): string {
  return URL.canParse(url) ? new URL(url).host : url;
}

export function fileUrl(hub: string, source: HubSource, name: string): string {
  return `${hub}/${source.repository}/resolve/${source.revision}/${name.split("/").map(encodeURIComponent).join("/")}`;
}

/** Tells a refusal, which is final, from a fault that a retry may mend. */
export async function askHub(
  url: string,
  name: string,
  init: RequestInit & { signal: AbortSignal },
): Promise<Response> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error("no answer")), ANSWER_TIMEOUT_MS);
  let response: Response;
  try {
    response = await fetch(url, { ...init, cache: "no-store", signal: AbortSignal.any([init.signal, silence.signal]) });
  } catch (cause) {
    throw hubUnreachable(hostOf(url), cause);
  } finally {
    clearTimeout(timer);
  }
  if (response.status < 400) return response;
  await response.body?.cancel();
  if (REFUSALS.includes(response.status)) throw hubRefused(hostOf(url), name, response.status);
  throw hubUnreachable(hostOf(url), `HTTP ${response.status}`);
}

async function pickWeights(hub: string, { repository }: HubSource, signal: AbortSignal): Promise<string> {
  if (/\/SmolLM2-(?!.*gguf)/i.test(repository)) return "model.safetensors";
  const response = await askHub(`${hub}/api/models/${repository}`, repository, { signal });
  const files = listing.safeParse(await response.json().catch(() => null)).data?.siblings ?? [];
  const whole = files.map((file) => file.rfilename).filter((name) => /^(?!.*(mmproj|-of-\d+)).*\.gguf$/i.test(name));
  const name = whole.find((file) => /q4_k_m/i.test(file)) ?? whole.find((file) => /q8_0/i.test(file)) ?? whole[0];
  if (!name) throw needsGguf(repository);
  return name;
}

/** A listed model's size and checksum are pinned; any other's are what the hub says. */
export async function describeWeights(hub: string, source: HubSource, signal: AbortSignal): Promise<HubFile> {
  if (source.weights?.sha256) return source.weights;
  const name = source.weights?.name ?? (await pickWeights(hub, source, signal));
  // The hub states both on its redirect; a mirror may serve the file itself.
  const { headers, ok } = await askHub(fileUrl(hub, source, name), `${source.repository}/${name}`, {
    method: "HEAD",
    redirect: "manual",
    headers: { "accept-encoding": "identity" },
    signal,
  });
  return {
    name,
    bytes: Number(headers.get("x-linked-size") ?? (ok ? headers.get("content-length") : 0)) || undefined,
    sha256: /\b[0-9a-f]{64}\b/.exec(headers.get("x-linked-etag") ?? headers.get("etag") ?? "")?.[0],
  };
}
