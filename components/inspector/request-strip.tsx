import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import type { Chat } from "@/lib/chat/types";
import { formatCount } from "@/lib/client/format";
import { showPanel } from "@/lib/client/inspector/panel";
import { hasQuestion, PROMPT_PARTS, promptTokens } from "@/lib/client/inspector/size";
import { useLocale, useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { stripText } from "@/lib/client/translations/request-strip";

function Sentence({ request, isFirst }: { request: RequestEvent; isFirst: boolean }): ReactNode {
  const t = useText(stripText);
  const locale = useLocale();
  const { tokens } = request;
  const total = promptTokens(request);
  if (total === 0) return t.nothing;
  const isTyped = hasQuestion(request);
  const names = { system: t.ofPersona, history: t.ofHistory, question: isTyped ? t.ofYours : t.ofNotes };
  const parts = PROMPT_PARTS.filter((part) => tokens[part] > 0).map((part) => names[part](formatCount(tokens[part])));
  const isAllPersona = tokens.system === total;
  return (
    <>
      {(isTyped ? t.typed : t.untyped)(formatCount(total, !tokens.exact))}
      {isFirst && !isTyped && t.whatTokensAre}
      <span className="@max-xl:hidden">
        {isAllPersona ? t.allPersona : t.madeOf(new Intl.ListFormat(locale === "en" ? "en-GB" : locale).format(parts))}
      </span>
      {t.fullStop}
    </>
  );
}

/** The next request, in one line under the composer. */
export function RequestStrip({ chat }: { chat: Chat }): ReactNode {
  const t = useText(stripText);
  const { data, error } = useNextRequest(chat);
  const problem = error?.message ?? data?.problems[0];
  const tone = error ? "text-danger" : problem ? "text-warning" : "hover:text-ink";
  return (
    <div className="@container flex h-6 min-w-0 flex-1 justify-center group-has-data-obstacle/chat:invisible">
      {(problem || data) && (
        <button
          type="button"
          data-testid="request-strip"
          data-tip={problem ?? t.inspect}
          onClick={() => showPanel("request")}
          className={`truncate rounded px-1 ${tone}`}
        >
          {problem ?? (data && <Sentence request={data} isFirst={!chat.headId} />)}
        </button>
      )}
    </div>
  );
}
