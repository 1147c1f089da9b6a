import type { RequestEvent } from "@/lib/agent/events";
import { textKey } from "../ids";

/** A request whose long texts are keys into the chat's texts, since each request repeats most of the last. */
export type PackedRequest = RequestEvent & { toolsKey?: string };

function mapTexts(
  { messages }: RequestEvent["body"],
  change: (text: string) => string,
): RequestEvent["body"]["messages"] {
  return messages.map((message) => ({
    ...message,
    content: change(message.content),
    ...(message.tool_calls && {
      tool_calls: message.tool_calls.map((call) => ({
        ...call,
        function: { ...call.function, arguments: change(call.function.arguments) },
      })),
    }),
  }));
}

/** Adds the texts that it takes out to `texts`. */
export function pack(request: RequestEvent, texts: Map<string, string>): PackedRequest {
  const keep = (text: string): string => {
    const key = textKey(text);
    texts.set(key, text);
    return key;
  };
  const body = { ...request.body, messages: mapTexts(request.body, keep) };
  // The empty list holds the field's place in the body.
  return body.tools
    ? { ...request, body: { ...body, tools: [] }, toolsKey: keep(JSON.stringify(body.tools)) }
    : { ...request, body };
}

export function unpack(
  { toolsKey, ...request }: PackedRequest,
  texts: ReadonlyMap<string, string | undefined>,
): RequestEvent {
  const body = { ...request.body, messages: mapTexts(request.body, (key) => texts.get(key) ?? "") };
  return { ...request, body: toolsKey ? { ...body, tools: JSON.parse(texts.get(toolsKey) ?? "[]") } : body };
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
