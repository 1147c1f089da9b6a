import type { RequestEvent } from "@/lib/agent/events";
import type { Contents, InputItem, RequestBody } from "@/lib/model/protocols/body";
import type { ChatPart, InputPart } from "@/lib/model/protocols/parts";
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

export function slimReply<R extends Reply>(reply: R): Slim<R> {
  return { ...reply, requests: reply.requests?.map(slim) };
}

type Change = (text: string) => string;

function mapPart<Part extends ChatPart | InputPart>(part: Part, change: Change): Part {
  const given: ChatPart | InputPart = part;
  if ("text" in given) return { ...part, text: change(given.text) };
  const image = given.image_url;
  return { ...part, image_url: typeof image === "string" ? change(image) : { ...image, url: change(image.url) } };
}

function mapContent<M extends { content: string | (ChatPart | InputPart)[] }>(message: M, change: Change): M {
  const { content } = message;
  const changed = typeof content === "string" ? change(content) : content.map((part) => mapPart(part, change));
  return { ...message, content: changed };
}

function mapItem(item: InputItem, change: Change): InputItem {
  if (item.type === "message") return mapContent(item, change);
  if (item.type === "function_call") return { ...item, arguments: change(item.arguments) };
  if (item.type === "function_call_output") return { ...item, output: change(item.output) };
  return { ...item, encrypted_content: change(item.encrypted_content) };
}

export function mapTexts(body: RequestBody, change: Change): RequestBody {
  if ("input" in body) return { ...body, input: body.input.map((item) => mapItem(item, change)) };
  const messages = body.messages.map((message) => ({
    ...mapContent(message, change),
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

/** Trades a text for its key, and adds it to `texts`. */
export function keeperOf(texts: Map<string, string>): Change {
  return (text) => {
    const key = textKey(text);
    texts.set(key, text);
    return key;
  };
}

/** Adds the texts that it takes out to `texts`. */
export function pack(request: RequestEvent, texts: Map<string, string>): PackedRequest {
  const keep = keeperOf(texts);
  const body = mapTexts(request.body, keep);
  // The empty list holds the field's place in the body.
  return body.tools
    ? { ...slim(request), body: { ...body, tools: [] }, toolsKey: keep(JSON.stringify(body.tools)) }
    : { ...slim(request), body };
}
