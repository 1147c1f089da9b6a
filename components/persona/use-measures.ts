import { useMemo } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";
import { userTimeZone } from "@/lib/client/chat/request";
import { usePreview } from "@/lib/client/queries/preview";
import type { ModelChoice } from "@/lib/model/types";

/** The first request of a chat with this text as its persona; absent while it cannot be assembled. */
export function useMeasures(persona: string, source: string, model?: ModelChoice): RequestEvent | undefined {
  const request = useMemo(
    (): TurnRequest => ({
      persona,
      source,
      model,
      channel: "web",
      timeZone: userTimeZone(),
      messages: [{ role: "user", content: "" }],
    }),
    [persona, source, model],
  );
  const { data, error } = usePreview(request);
  return error ? undefined : data;
}
