import type { ServerResponse } from "node:http";
import type { WireRequester } from "../requester";
import type { Engine } from "./engine";

export interface Call {
  engine: Engine;
  body: unknown;
  requester: WireRequester | undefined;
  response: ServerResponse;
  /** Aborted when the caller disconnects. */
  signal: AbortSignal;
}
