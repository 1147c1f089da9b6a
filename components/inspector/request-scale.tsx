import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import { formatCount } from "@/lib/client/format";
import { PROMPT_PARTS } from "@/lib/client/inspector/size";
import { useText } from "@/lib/client/locale";
import { inspectorText } from "@/lib/client/translations/inspector";

const FILLS = { system: "bg-system", history: "bg-assistant", question: "bg-user" };

/** A request drawn to scale. The system part alternates in shade from one part to the next. */
export function RequestBar({ request }: { request: RequestEvent }): ReactNode {
  const pinned = request.sections.filter(({ stability }) => stability !== "turn");
  return (
    <span aria-hidden className="flex h-2 gap-0.5">
      {PROMPT_PARTS.filter((part) => request.tokens[part] > 0).map((part) => (
        <span
          key={part}
          style={{ flexGrow: request.tokens[part] }}
          className={`flex min-w-1 basis-0 overflow-hidden rounded-xs motion-safe:transition-[flex-grow] ${FILLS[part]}`}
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
  const t = useText(inspectorText);
  const { tokens } = request;
  return (
    <span className="flex flex-wrap gap-x-2.5 whitespace-nowrap text-muted text-xs tabular-nums">
      {PROMPT_PARTS.map((part) => (
        <span key={part}>
          <span className={`mr-1 inline-block size-1.5 rounded-full align-middle ${FILLS[part]}`} />
          {t[part]} {formatCount(tokens[part], !tokens.exact && tokens[part] > 0)}{" "}
        </span>
      ))}
    </span>
  );
}
