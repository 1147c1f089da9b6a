import { createParser } from "eventsource-parser";
import type { WireError } from "@/lib/errors";
import type { PageState } from "@/lib/publish/page-state";
import type { VisitorEvent, VisitorTurn } from "@/lib/publish/types";
import { t } from "./phrases";
import { publication, visitorSecret } from "./storage";

const TIMEOUT_MS = 20_000;

export class Refusal extends Error {
  readonly code: WireError["code"];

  constructor({ code, message }: WireError) {
    super(message);
    this.code = code;
  }
}

export const wordsOf = (error: unknown): string => (error instanceof Refusal ? error.message : t.offline);

const timeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

async function call(method: string, path: string, body?: object, signal = AbortSignal.timeout(TIMEOUT_MS)) {
  const response = await fetch(`/api/p/${publication}${path}`, {
    method,
    signal,
    credentials: "omit",
    headers: { authorization: `Visitor ${visitorSecret()}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (response.ok) return response;
  // A proxy's own error page fails here, and counts as no connection.
  throw new Refusal((await response.json()).error);
}

export const readState = async (): Promise<PageState> =>
  (await call("GET", `?timeZone=${encodeURIComponent(timeZone())}`)).json();

export const rate = ({ number, at }: VisitorTurn, thumb: VisitorTurn["thumb"]): Promise<unknown> =>
  call("PUT", "/thumb", { number, at, thumb });

export const reset = (): Promise<unknown> => call("POST", "/reset");

export const erase = async (): Promise<number> => (await (await call("DELETE", "/conversations")).json()).deleted;

/** Throws unless the reply is brought to its end. */
export async function ask(text: string, signal: AbortSignal, hear: (event: VisitorEvent) => void): Promise<void> {
  const { body } = await call("POST", "/messages", { text, timeZone: timeZone() }, signal);
  let isDone = false;
  const parser = createParser({
    onEvent({ data }) {
      const event: VisitorEvent | ({ type: "error" } & WireError) = JSON.parse(data);
      if (event.type === "error") throw new Refusal(event);
      isDone = event.type === "done";
      hear(event);
    },
  });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  while (!isDone) {
    const piece = await reader?.read();
    if (!piece || piece.done) throw new Error("The stream ended early.");
    parser.feed(piece.value);
  }
}
