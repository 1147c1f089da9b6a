import { Fragment, type ReactNode } from "react";
import { describeUsage } from "@/components/reply/reply-facts";
import { Notice } from "@/components/ui/notice";
import type { RequestEvent, TurnUsage } from "@/lib/agent/events";
import { formatCount } from "@/lib/client/format";
import { costOf, formatCost, PRICES_KEY, type Prices } from "@/lib/client/inspector/prices";
import { formatShare, promptTokens } from "@/lib/client/inspector/size";
import { useLocale, useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { commonText } from "@/lib/client/translations/common";
import { inspectorText } from "@/lib/client/translations/inspector";
import { replyText } from "@/lib/client/translations/reply";
import { describeAdjustment } from "@/lib/model/adjustments";
import { RequestBar, RequestLegend } from "./request-scale";

interface OverviewProps {
  request: RequestEvent;
  /** Of the whole reply, which may have taken several calls. */
  usage?: TurnUsage;
  calls: number;
}

export function Overview({ request, usage, calls }: OverviewProps): ReactNode {
  const t = useText(inspectorText);
  const common = useText(commonText);
  const words = useText(replyText);
  const locale = useLocale();
  const [prices] = useLocal<Prices>(PRICES_KEY);
  const { tokens, model } = request;
  const facts: [string, string][] = [[t.rounds, t.keptAndDropped(request.kept, request.dropped)]];
  if (usage) {
    const { cached, prompt } = usage;
    const cost = costOf(usage, prices?.[model.model]);
    facts.push(
      [calls > 1 ? t.allCalls : t.usage, describeUsage(usage, words)],
      [t.cached, cached === null ? t.notReported : `${formatCount(cached)} · ${formatShare(cached, prompt)}`],
      [t.cost, cost ? formatCost(cost) : t.noPrice],
    );
  }
  return (
    <div data-testid="overview" className="flex flex-col gap-2.5 px-4 pb-4">
      <div>
        <p className="font-semibold text-lg tabular-nums">
          {common.tokens(formatCount(promptTokens(request), !tokens.exact))}
        </p>
        <p className="wrap-anywhere text-muted text-xs">
          {model.model} · {tokens.exact ? t.exact : t.estimate}
        </p>
      </div>
      <RequestBar request={request} className="h-2.5" />
      <RequestLegend request={request} />
      <dl className="mt-1 grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 tabular-nums">
        {facts.map(([name, value]) => (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="text-right">{value}</dd>
          </Fragment>
        ))}
      </dl>
      {request.adjustments.length > 0 && (
        <Notice>
          <p className="font-medium">{t.adjusted}</p>
          <ul data-testid="adjustments" className="mt-1 flex flex-col gap-1 text-muted">
            {request.adjustments.map((adjustment) => (
              <li key={`${adjustment.kind} ${adjustment.setting}`}>{describeAdjustment(adjustment, locale)}</li>
            ))}
          </ul>
        </Notice>
      )}
      {request.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
    </div>
  );
}
