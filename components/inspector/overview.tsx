import type { ReactNode } from "react";
import { describeUsage } from "@/components/reply/reply-facts";
import { Notice } from "@/components/ui/notice";
import type { RequestEvent } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import type { Thread } from "@/lib/chat/types";
import { formatCount } from "@/lib/client/format";
import { costOf, formatCost, PRICES_KEY, type Prices } from "@/lib/client/inspector/prices";
import { formatShare, hasQuestion, promptTokens } from "@/lib/client/inspector/size";
import { useLocale, useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { commonText } from "@/lib/client/translations/common";
import { inspectorText } from "@/lib/client/translations/inspector";
import { replyText } from "@/lib/client/translations/reply";
import { describeAdjustment } from "@/lib/model/adjustments";
import type { PersonaStamp } from "@/lib/persona/types";
import { type Fact, Facts } from "./facts";
import { ChatTotal, ReplyOrigin } from "./reply-origin";
import { RequestBar, RequestLegend } from "./request-scale";

interface OverviewProps {
  /** Absent while it loads, and where none was kept. */
  request?: RequestEvent;
  /** Absent for the next request. Its usage is that of all its calls. */
  reply?: Reply;
  calls: number;
  thread: Thread;
  /** The chat's persona as it is now. */
  persona?: PersonaStamp | null;
}

function Size({ request }: { request: RequestEvent }): ReactNode {
  const t = useText(inspectorText);
  const common = useText(commonText);
  const { exact } = request.tokens;
  return (
    <div className="mb-2.5 flex flex-col gap-2.5">
      <div>
        <p className="font-semibold text-lg tabular-nums">
          {common.tokens(formatCount(promptTokens(request), !exact))}
        </p>
        <p className="text-muted text-xs">{exact ? t.exact : t.estimate}</p>
      </div>
      <RequestBar request={request} />
      <RequestLegend request={request} />
    </div>
  );
}

function useFigures({ request, reply, calls }: OverviewProps): Fact[] {
  const t = useText(inspectorText);
  const words = useText(replyText);
  const [prices] = useLocal<Prices>(PRICES_KEY);
  const facts: Fact[] = [];
  if (request && !reply) facts.push([t.model, request.model.model]);
  const context = request?.model.contextTokens;
  if (context)
    facts.push([t.context, t.contextUsed(formatShare(promptTokens(request), context), formatCount(context))]);
  const rounds = request ?? reply?.sent;
  const unasked = request && !reply && !hasQuestion(request) ? 1 : 0;
  if (rounds) facts.push([t.rounds, t.keptAndDropped(rounds.kept - unasked, rounds.dropped)]);
  if (!reply?.usage) return facts;
  const { cached, prompt } = reply.usage;
  const cost = costOf(reply.usage, prices?.[request?.model.model ?? reply.sent?.model ?? ""]);
  return [
    ...facts,
    [calls > 1 ? t.allCalls : t.usage, describeUsage(reply.usage, words)],
    [t.cached, cached === null ? t.notReported : `${formatCount(cached)} · ${formatShare(cached, prompt)}`],
    [t.cost, cost ? formatCost(cost) : t.noPrice],
  ];
}

export function Overview(props: OverviewProps): ReactNode {
  const { request, reply, thread, persona } = props;
  const t = useText(inspectorText);
  const locale = useLocale();
  const figures = useFigures(props);
  return (
    <div data-testid="overview" className="flex flex-col gap-1.5 px-4 pb-4">
      {request && <Size request={request} />}
      {reply && <ReplyOrigin reply={reply} current={persona} />}
      {figures.length > 0 && <Facts facts={figures} />}
      <ChatTotal thread={thread} />
      {request && request.adjustments.length > 0 && (
        <Notice className="mt-1">
          <p className="font-medium">{t.adjusted}</p>
          <ul data-testid="adjustments" className="mt-1 flex flex-col gap-1 text-muted">
            {request.adjustments.map((adjustment) => (
              <li key={`${adjustment.kind} ${adjustment.setting}`}>{describeAdjustment(adjustment, locale)}</li>
            ))}
          </ul>
        </Notice>
      )}
      {request?.problems.map((problem) => (
        <Notice key={problem} tone="warning" className="mt-1">
          {problem}
        </Notice>
      ))}
    </div>
  );
}
