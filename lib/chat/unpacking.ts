import type { RequestEvent } from "@/lib/agent/events";
import { contentsOf } from "@/lib/model/protocols/body";
import { mapTexts, type PackedRequest, type Slim, type SlimRequest } from "./packing";
import type { Reply } from "./reply";

// Apart from packing, which every page needs at once.

export function whole(request: SlimRequest): RequestEvent {
  return { ...request, ...contentsOf(request.body), adjustments: request.adjustments ?? [] };
}

export function wholeReply<R extends Reply>(reply: Slim<R>): Omit<R, "requests"> & Pick<Reply, "requests"> {
  return { ...reply, requests: reply.requests?.map(whole) };
}

export function unpack(
  { toolsKey, ...request }: PackedRequest,
  texts: ReadonlyMap<string, string | undefined>,
): RequestEvent {
  const body = mapTexts(request.body, (key) => texts.get(key) ?? "");
  return whole({ ...request, body: toolsKey ? { ...body, tools: JSON.parse(texts.get(toolsKey) ?? "[]") } : body });
}

export function textKeys(requests: readonly PackedRequest[]): string[] {
  const keys = new Set(requests.flatMap(({ toolsKey }) => toolsKey ?? []));
  for (const { body } of requests) {
    mapTexts(body, (key) => {
      keys.add(key);
      return key;
    });
  }
  return [...keys];
}
