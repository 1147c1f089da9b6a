import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import { formatCount } from "@/lib/client/format";
import { formatShare, promptTokens } from "@/lib/client/inspector/size";
import { useText } from "@/lib/client/locale";
import { stripText } from "@/lib/client/translations/request-strip";

const PARTS = ["system", "history", "question"] as const;
const FILLS = { system: "bg-system", history: "bg-assistant", question: "bg-user" };

/** A request drawn to scale. The system part alternates in shade from one section to the next. */
export function RequestBar({ request, className }: { request: RequestEvent; className: string }): ReactNode {
  const pinned = request.sections.filter(({ stability }) => stability !== "turn");
  return (
    <span aria-hidden className={`flex gap-0.5 ${className}`}>
      {PARTS.filter((part) => request.tokens[part] > 0).map((part) => (
        <span
          key={part}
          style={{ flexGrow: request.tokens[part] }}
          className={`flex min-w-1 basis-0 overflow-hidden rounded-full motion-safe:transition-[flex-grow] ${FILLS[part]}`}
        >
          {part === "system" &&
            pinned.map(({ id, tokens }) => (
              <span key={id} style={{ flexGrow: tokens }} className="even:bg-ground/35" />
            ))}
        </span>
      ))}
    </span>
  );
}

export function RequestLegend({ request }: { request: RequestEvent }): ReactNode {
  const t = useText(stripText);
  const { tokens, model } = request;
  const context = model.contextTokens;
  return (
    <span className="flex flex-wrap gap-x-2.5 whitespace-nowrap text-muted text-xs tabular-nums">
      {PARTS.map((part) => (
        <span key={part}>
          <span className={`mr-1 inline-block size-1.5 rounded-full align-middle ${FILLS[part]}`} />
          {t[part]} {formatCount(tokens[part], !tokens.exact && tokens[part] > 0)}{" "}
        </span>
      ))}
      {context ? <span>{t.context(formatShare(promptTokens(request), context), formatCount(context))}</span> : null}
    </span>
  );
}
