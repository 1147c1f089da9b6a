import type { RequestEvent } from "@/lib/agent/events";
import { textKey } from "../ids";

/** A request whose long texts are keys into the chat's texts, since each request repeats most of the last. */
export type PackedRequest = RequestEvent;

function mapTexts(request: RequestEvent, change: (text: string) => string): RequestEvent {
  const messages = request.body.messages.map((message) => ({ ...message, content: change(message.content) }));
  return { ...request, body: { ...request.body, messages } };
}

/** Adds the texts that it takes out to `texts`. */
export function pack(request: RequestEvent, texts: Map<string, string>): PackedRequest {
  return mapTexts(request, (text) => {
    const key = textKey(text);
    texts.set(key, text);
    return key;
  });
}

export function unpack(request: PackedRequest, texts: ReadonlyMap<string, string | undefined>): RequestEvent {
  return mapTexts(request, (key) => texts.get(key) ?? "");
}

export function textKeys(requests: readonly PackedRequest[]): string[] {
  return [...new Set(requests.flatMap((request) => request.body.messages.map((message) => message.content)))];
}
