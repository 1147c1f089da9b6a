import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { describeWait } from "@/components/reply/reply-body";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import type { RequestEvent } from "@/lib/agent/events";
import { formatMegabytes } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useEmbedded } from "@/lib/client/queries/embedded";
import { commonText } from "@/lib/client/translations/common";
import { influenceText } from "@/lib/client/translations/influence";
import { replyText } from "@/lib/client/translations/reply";
import type { EmbeddedModelInfo, EmbeddedState } from "@/lib/model/embedded/types";
import { Card, Working } from "./card";
import { Explanation, type Stage } from "./explanation";
import { useInfluence } from "./use-influence";

interface Sent extends Stage {
  request: RequestEvent;
  reply: string;
}

interface ScoringProps extends Sent {
  scorer: EmbeddedModelInfo;
  /** The embedded model that wrote the reply, while it is on disk. */
  author?: EmbeddedModelInfo;
}

function Scoring({ request, reply, scorer, author, ...stage }: ScoringProps): ReactNode {
  const [t, waits, common] = [useText(influenceText), useText(replyText), useText(commonText)];
  const { model } = request;
  // A file is part of the question, and no scorer can see a picture.
  const sections = request.sections.filter(({ id }) => !id.startsWith("file:"));
  const messages = request.messages.map(({ images: _, ...message }) => message);
  const body = { messages, sections, reply, model: scorer.id, download: !scorer.ready, lines: true };
  const [{ waiting, scored, traces }, { error, isFetching, refetch }] = useInfluence(body);
  const retry = (
    <Button small onClick={() => refetch()}>
      {common.retry}
    </Button>
  );
  const fault = error && !isFetching && (
    <Notice tone="error" actions={retry}>
      {error.message}
    </Notice>
  );
  if (!scored)
    return (
      fault || (
        <Card>
          <Working>{waiting?.phase === "reading" ? t.scoring(scorer.name) : describeWait(waiting, waits)}</Working>
        </Card>
      )
    );
  const isEmbedded = model.provider === "embedded";
  const writer = isEmbedded && !author ? undefined : { provider: model.provider, model: author?.id ?? model.model };
  return <Explanation {...{ request, scored, traces, writer, fault }} working={isFetching} {...stage} />;
}

/** The model that wrote the reply, or else one that is on disk. A download waits for its own button. */
function ChooseScorer({ embedded: { current, models }, ...sent }: Sent & { embedded: EmbeddedState }): ReactNode {
  const t = useText(influenceText);
  const { provider, model } = sent.request.model;
  const ready = [current, ...models].filter((each) => each.ready);
  const author = provider === "embedded" ? ready.find(({ name }) => name === model) : undefined;
  const [scorer, setScorer] = useState(author ?? ready[0]);
  if (scorer) return <Scoring scorer={scorer} author={author} {...sent} />;
  const offers = [current, ...models.filter(({ id, role }) => role === "tiny" && id !== current.id)];
  return (
    <Card>
      <p role="status">{t.needsModel}</p>
      <div className="flex flex-wrap gap-2">
        {offers.map((offer) => (
          <Button key={offer.id} small onClick={() => setScorer(offer)}>
            {t.download(offer.name)}
            {offer.bytes !== null && <span className="text-muted">{formatMegabytes(offer.bytes)}</span>}
          </Button>
        ))}
      </div>
    </Card>
  );
}

interface WhyPanelProps extends Stage {
  reply: string;
  loadRequests(): Promise<RequestEvent[]>;
}

export function WhyPanel({ loadRequests, ...props }: WhyPanelProps): ReactNode {
  const t = useText(influenceText);
  const embedded = useEmbedded();
  const sent = useQuery({
    queryKey: ["influence-request", useId()],
    queryFn: async () => (await loadRequests()).findLast(({ member }) => !member) ?? null,
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  // What was known before may lack a model that has been downloaded since, or list one that was deleted.
  if (sent.isPending || !embedded.isFetchedAfterMount) return null;
  return (
    <Loaded query={sent}>
      {(request) =>
        request?.sections.length ? (
          <Loaded query={embedded}>{(state) => <ChooseScorer request={request} embedded={state} {...props} />}</Loaded>
        ) : (
          <Notice>{request ? t.noPersona : t.noRequest}</Notice>
        )
      }
    </Loaded>
  );
}
