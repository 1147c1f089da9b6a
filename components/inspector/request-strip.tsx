import type { ReactNode } from "react";
import type { Chat } from "@/lib/chat/types";
import { showPanel } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { stripText } from "@/lib/client/translations/request-strip";
import { RequestBar, RequestLegend } from "./request-scale";

/** The next request, under the composer. */
export function RequestStrip({ chat }: { chat: Chat }): ReactNode {
  const t = useText(stripText);
  const { data, error } = useNextRequest(chat);
  const request = error ? undefined : data;
  const problem = error?.message ?? request?.problems[0];
  return (
    <button
      type="button"
      data-testid="request-strip"
      title={problem ?? t.inspect}
      onClick={() => showPanel("request")}
      className="group block w-full min-w-0 flex-1 rounded text-left text-xs"
    >
      <span className="sr-only">{t.next} </span>
      <span className="flex min-h-4 flex-wrap items-center gap-x-3 gap-y-1">
        {request && (
          <>
            <RequestBar request={request} className="h-1.5 grow basis-32 opacity-85 group-hover:opacity-100" />
            <RequestLegend request={request} />
          </>
        )}
        {problem && <span className={`w-full truncate ${error ? "text-danger" : "text-warning"}`}>{problem}</span>}
      </span>
    </button>
  );
}
