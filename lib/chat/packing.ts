import type { RequestEvent } from "@/lib/agent/events";
import { type Contents, contentsOf, type InputItem, isResponses, type RequestBody } from "@/lib/model/protocols/body";
import { textKey } from "@/lib/text/ids";
import type { Reply } from "./reply";

/** A request as it is kept: without its contents, which are read back from its body. Version 1 had no adjustments. */
export type SlimRequest = Omit<RequestEvent, keyof Contents | "adjustments"> &
  Partial<Pick<RequestEvent, "adjustments">>;

/** A request whose long texts are keys into the chat's texts, since each request repeats most of the last. */
export type PackedRequest = SlimRequest & { toolsKey?: string };

export type Slim<R extends Reply> = Omit<R, "requests"> & { requests?: SlimRequest[] };

export function slim({ messages: _, tools: __, settings: ___, adjustments, ...request }: RequestEvent): SlimRequest {
  return adjustments.length > 0 ? { ...request, adjustments } : request;
}

export function whole(request: SlimRequest): RequestEvent {
  return { ...request, ...contentsOf(request.body), adjustments: request.adjustments ?? [] };
}

export function slimReply<R extends Reply>(reply: R): Slim<R> {
  return { ...reply, requests: reply.requests?.map(slim) };
}

export function wholeReply<R extends Reply>(reply: Slim<R>): Omit<R, "requests"> & Pick<Reply, "requests"> {
  return { ...reply, requests: reply.requests?.map(whole) };
}

type Change = (text: string) => string;

function mapItem(item: InputItem, change: Change): InputItem {
  if (item.type === "message") return { ...item, content: change(item.content) };
  if (item.type === "function_call") return { ...item, arguments: change(item.arguments) };
  if (item.type === "function_call_output") return { ...item, output: change(item.output) };
  return { ...item, encrypted_content: change(item.encrypted_content) };
}

function mapTexts(body: RequestBody, change: Change): RequestBody {
  if (isResponses(body)) return { ...body, input: body.input.map((item) => mapItem(item, change)) };
  const messages = body.messages.map((message) => ({
    ...message,
    content: change(message.content),
    ...(message.role === "assistant" &&
      message.tool_calls && {
        tool_calls: message.tool_calls.map((call) => ({
          ...call,
          function: { ...call.function, arguments: change(call.function.arguments) },
        })),
      }),
  }));
  return { ...body, messages };
}

/** Adds the texts that it takes out to `texts`. */
export function pack(request: RequestEvent, texts: Map<string, string>): PackedRequest {
  const keep = (text: string): string => {
    const key = textKey(text);
    texts.set(key, text);
    return key;
  };
  const body = mapTexts(request.body, keep);
  // The empty list holds the field's place in the body.
  return body.tools
    ? { ...slim(request), body: { ...body, tools: [] }, toolsKey: keep(JSON.stringify(body.tools)) }
    : { ...slim(request), body };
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
