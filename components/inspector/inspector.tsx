import { type ReactNode, useMemo, useState } from "react";
import { Select } from "@/components/ui/field";
import { Loading } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { pathTo } from "@/lib/chat/tree";
import type { Answer, Chat, Thread } from "@/lib/chat/types";
import { threadOf, useChats } from "@/lib/client/chat/store";
import { usePanelView } from "@/lib/client/inspector/panel";
import { useRequests } from "@/lib/client/inspector/requests";
import { useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { inspectorText } from "@/lib/client/translations/inspector";
import { stripText } from "@/lib/client/translations/request-strip";
import { Fold } from "./fold";
import { Overview } from "./overview";
import { PriceFold } from "./price-fold";
import { RequestDetails } from "./request-details";
import { TurnChart } from "./turn-chart";

const QUESTION_LENGTH = 40;

function answersTo(thread: Thread, headId: string | null): Answer[] {
  return pathTo(thread, headId).filter((message) => message.role === "assistant");
}

function RequestPicker({ thread, answers, answer }: { thread: Thread; answers: Answer[]; answer?: Answer }): ReactNode {
  const t = useText(inspectorText);
  const { next } = useText(stripText);
  const options = answers.map(({ id, parentId }, index) => (
    <option key={id} value={id}>
      {t.reply(index + 1)} · {thread[parentId ?? ""]?.content.slice(0, QUESTION_LENGTH)}
    </option>
  ));
  return (
    <Select
      aria-label={t.which}
      className="flex-1"
      value={answer?.id ?? ""}
      onChange={(event) => usePanelView.setState({ answerId: event.target.value || null })}
    >
      <option value="">{next}</option>
      {answer && !answers.some(({ id }) => id === answer.id) && <option value={answer.id}>{t.otherBranch}</option>}
      {options.reverse()}
    </Select>
  );
}

export function Inspector({ chat }: { chat: Chat }): ReactNode {
  const t = useText(inspectorText);
  const thread = useChats((state) => threadOf(state, chat.id));
  const answers = useMemo(() => answersTo(thread, chat.headId), [thread, chat.headId]);
  const chosen = thread[usePanelView(({ answerId }) => answerId) ?? ""];
  const answer = chosen?.role === "assistant" ? chosen : undefined;
  const [choice, setChoice] = useState<{ answerId?: string; call: number }>({ call: 0 });
  const call = choice.answerId === answer?.id ? choice.call : 0;

  const next = useNextRequest(chat);
  const stored = useRequests(answer);
  const earlier = useRequests((answer ? answersTo(thread, answer.parentId) : answers).findLast(({ sent }) => sent));
  // A reply in flight has its requests before the thread does.
  const live = useChats((state) =>
    state.live[chat.id]?.id === answer?.id ? state.live[chat.id]?.requests : undefined,
  );
  const calls = answer ? (live ?? stored.data) : next.data && [next.data];
  const { error } = answer ? stored : next;
  const request = error ? undefined : calls?.[call];

  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="flex gap-2 px-4 py-3">
        <RequestPicker thread={thread} answers={answers} answer={answer} />
        {calls && calls.length > 1 && (
          <Select
            aria-label={t.call}
            value={call}
            onChange={(event) => setChoice({ answerId: answer?.id, call: Number(event.target.value) })}
          >
            {calls.map((_, index) => (
              <option key={index} value={index}>
                {t.callOf(index + 1, calls.length)}
              </option>
            ))}
          </Select>
        )}
      </div>
      {error && (
        <Notice tone="error" className="mx-4 mb-4">
          {error.message}
        </Notice>
      )}
      {!error && !request && (calls ? <p className="px-4 pb-4 text-muted">{t.noRequest}</p> : <Loading />)}
      <Overview
        request={request}
        reply={answer}
        calls={calls?.length ?? 1}
        thread={thread}
        persona={next.data?.persona}
      />
      {request && <RequestDetails request={request} previous={calls?.[call - 1] ?? earlier.data?.at(-1)} />}
      <Fold title={t.chart}>
        <TurnChart answers={answers} selectedId={answer?.id} />
      </Fold>
      {request && <PriceFold model={request.model.model} thread={thread} />}
    </div>
  );
}
