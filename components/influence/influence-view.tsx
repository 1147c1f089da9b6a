import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { describeWait } from "@/components/reply/reply-body";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import type { RequestEvent } from "@/lib/agent/events";
import { formatMegabytes } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useEmbedded } from "@/lib/client/queries/embedded";
import { influenceText } from "@/lib/client/translations/influence";
import { replyText } from "@/lib/client/translations/reply";
import { sectionText, sectionTitle } from "@/lib/client/translations/sections";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import { ShadedReply } from "./shaded-reply";
import { useInfluence } from "./use-influence";

interface Sent {
  request: RequestEvent;
  reply: string;
}

function Scoring({ request, reply, model }: Sent & { model?: string }): ReactNode {
  const waits = useText(replyText);
  const names = useText(sectionText);
  const body = useMemo(
    () => ({ messages: request.messages, sections: request.sections, reply, model }),
    [request, reply, model],
  );
  const { waiting, scored, gains, error } = useInfluence(body);
  const titleOf = (id: string): string =>
    sectionTitle(request.sections.find((section) => section.id === id) ?? { id, title: "" }, names);
  return (
    <>
      {error && <Notice tone="error">{error}</Notice>}
      {scored && <ShadedReply scored={scored} gains={gains} titleOf={titleOf} />}
      {!scored && !error && (
        <p role="status" className="py-10 text-center text-muted">
          {describeWait(waiting, waits)}
        </p>
      )}
    </>
  );
}

function WithConsent({ request, reply, embedded: { current, models } }: Sent & { embedded: EmbeddedState }): ReactNode {
  const t = useText(influenceText);
  const { provider, model } = request.model;
  const [agreed, setAgreed] = useState(provider === "embedded" || request.sections.length === 0);
  const [author] = useState(() =>
    provider === "embedded" ? models.find(({ name, ready }) => ready && name === model)?.id : undefined,
  );
  if (agreed) return <Scoring request={request} reply={reply} model={author} />;
  const offer = (
    <Button look="primary" onClick={() => setAgreed(true)}>
      {t.useEmbedded(current.name)}
      {!current.ready && current.bytes && t.download(formatMegabytes(current.bytes))}
    </Button>
  );
  return <Notice actions={offer}>{t.provider(model)}</Notice>;
}

export function InfluenceView({
  reply,
  loadRequests,
}: {
  reply: string;
  loadRequests(): Promise<RequestEvent[]>;
}): ReactNode {
  const t = useText(influenceText);
  const embedded = useEmbedded();
  const sent = useQuery({
    queryKey: ["influence-request"],
    queryFn: async () =>
      (await loadRequests()).findLast(({ member }) => !member) ?? Promise.reject(new Error(t.noRequest)),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Loaded query={sent}>
      {(request) => (
        <Loaded query={embedded}>{(state) => <WithConsent request={request} reply={reply} embedded={state} />}</Loaded>
      )}
    </Loaded>
  );
}
