import { emitting } from "@/lib/agent/emitting";
import type { TurnEvent } from "@/lib/agent/events";
import { type Audience, endWithError, sseResponse } from "@/lib/http/sse";

/** Runs turns side by side in one response, because a browser opens only six connections to a host. */
export function columnsResponse(turns: readonly AsyncIterable<TurnEvent>[], audience: Audience): Response {
  return sseResponse(
    emitting<object, void>(async (emit) => {
      const relaying = turns.map(async (turn, column) => {
        for await (const event of endWithError(turn, audience)) emit({ ...event, column });
      });
      await Promise.all(relaying);
    }),
  );
}
