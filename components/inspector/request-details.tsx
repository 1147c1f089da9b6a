import { type ReactNode, useMemo } from "react";
import { SentMessages } from "@/components/reply/sent-messages";
import type { RequestEvent } from "@/lib/agent/events";
import { compareRequests, sharedPart } from "@/lib/client/inspector/changes";
import { formatShare } from "@/lib/client/inspector/size";
import { useText } from "@/lib/client/locale";
import { inspectorText } from "@/lib/client/translations/inspector";
import { estimateTokens } from "@/lib/prompt/tokens";
import { ChangeList } from "./change-list";
import { ExactBody } from "./exact-body";
import { Fold, Verbatim } from "./fold";
import { SectionList } from "./section-list";

export function RequestDetails({ request, previous }: { request: RequestEvent; previous?: RequestEvent }): ReactNode {
  const t = useText(inspectorText);
  const { messages, tools } = request;
  const comparison = useMemo(() => {
    if (!previous) return undefined;
    const changes = compareRequests(previous, request);
    return { changes, shared: sharedPart(request, changes.prefix, estimateTokens) };
  }, [previous, request]);
  return (
    <>
      <Fold title={t.sections} aside={request.sections.length} initiallyOpen>
        <SectionList request={request} />
      </Fold>
      <Fold title={t.changes} aside={comparison && t.shared(formatShare(comparison.shared, 1))}>
        {comparison ? (
          <ChangeList request={request} changes={comparison.changes} />
        ) : (
          <p className="text-muted">{t.first}</p>
        )}
      </Fold>
      {tools.length > 0 && (
        <Fold title={t.tools} aside={tools.length}>
          <div>
            {tools.map(({ function: tool }) => (
              <Fold nested key={tool.name} title={<span className="font-mono text-tool text-xs">{tool.name}</span>}>
                <Verbatim>{`${tool.description}\n\n${JSON.stringify(tool.parameters, null, 2)}`}</Verbatim>
              </Fold>
            ))}
          </div>
        </Fold>
      )}
      <Fold title={t.messages} aside={messages.length}>
        <div className="text-xs">
          <SentMessages request={request} />
        </div>
      </Fold>
      <Fold title={t.body} aside="JSON · curl · Python · TypeScript">
        <ExactBody request={request} />
      </Fold>
    </>
  );
}
