import { Fragment, memo, type ReactNode, useEffect, useMemo } from "react";
import { LeavingFiles } from "@/components/attachments/late";
import { Button } from "@/components/ui/button";
import { FollowEnd } from "@/components/ui/follow-end";
import { type Exchange, isAnswered, toExchanges, unsentRounds } from "@/lib/chat/history";
import { pathTo } from "@/lib/chat/tree";
import type { Chat } from "@/lib/chat/types";
import { threadOf, useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useRunning } from "@/lib/client/tasks";
import { chatText } from "@/lib/client/translations/chat";
import { AnswerView } from "./answer-view";
import { DroppedRounds } from "./dropped-rounds";
import { Greeting } from "./greeting";
import { QuestionView } from "./question-view";
import { ShowMatch } from "./show-match";
import { useShownRounds } from "./use-shown-rounds";

const Round = memo(function Round(props: Exchange & { busy: boolean; isLast: boolean; note?: string }): ReactNode {
  const { question, answer, busy, isLast, note } = props;
  return (
    // Contained, so that the browser reuses its painting while a later reply grows.
    <article className="flex flex-col gap-1 [contain:layout]">
      <QuestionView question={question} answer={answer} busy={busy} note={note} />
      {answer && <AnswerView question={question} answer={answer} busy={busy} isLast={isLast} />}
    </article>
  );
});

export function Transcript({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const thread = useChats((state) => threadOf(state, chat.id));
  const liveId = useChats(({ live }) => live[chat.id]?.id);
  const busy = useRunning(chat.id);
  const exchanges = useMemo(() => toExchanges(pathTo(thread, chat.headId)), [thread, chat.headId]);
  const lastSent = exchanges.findLast(({ answer }) => answer?.sent)?.answer?.sent;
  const { dropped = 0, limit } = useChats(({ live }) => live[chat.id]?.sent ?? lastSent) ?? {};
  const unsent = useMemo(() => unsentRounds(exchanges, dropped), [exchanges, dropped]);
  const hasAttachments = useMemo(() => exchanges.some(({ question }) => question.attachments), [exchanges]);
  const lastUnsent = [...unsent].at(-1);
  const { first, end, match, showEarlier, showLater } = useShownRounds(chat.id, exchanges, busy);
  // It names the tab, and its entry in the browser's history.
  useEffect(() => {
    document.title = `${chat.title} · Soulscope`;
    return () => {
      document.title = "Soulscope";
    };
  }, [chat.title]);

  return (
    <FollowEnd label={t.conversation} turn={liveId} holdsStill={match}>
      <div className="mx-auto flex max-w-3xl flex-col gap-5 px-4 py-6 text-[15px]">
        <h1 className="sr-only">{chat.title}</h1>
        {first === 0 && <Greeting chat={chat} />}
        {first > 0 && (
          <Button small className="self-center" onClick={showEarlier}>
            {t.showEarlier}
          </Button>
        )}
        {exchanges.slice(first, end).map(({ question, answer }, offset) => {
          const isLast = first + offset === exchanges.length - 1;
          const skipped = !isLast && !isAnswered(answer) ? t.unanswered : undefined;
          return (
            // Keyed by place, so that a branch switch keeps the keyboard's focus on its button.
            <Fragment key={question.parentId}>
              <Round
                question={question}
                answer={answer}
                busy={busy}
                isLast={isLast}
                note={unsent.has(question.id) ? t.notSent : skipped}
              />
              {question.id === lastUnsent && <DroppedRounds chat={chat} count={unsent.size} limit={limit} />}
            </Fragment>
          );
        })}
        {end < exchanges.length && (
          <Button small className="self-center" onClick={showLater}>
            {t.showLater}
          </Button>
        )}
        {hasAttachments && !busy && <LeavingFiles chat={chat} exchanges={exchanges} unsent={unsent} />}
        {match && <ShowMatch found={match} />}
        <p aria-live="polite" className="sr-only">
          {!busy && exchanges.at(-1)?.answer?.outcome === "done" && t.replyReady}
        </p>
      </div>
    </FollowEnd>
  );
}
