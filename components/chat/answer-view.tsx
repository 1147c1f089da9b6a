import { ScanSearch } from "lucide-react";
import type { ReactNode } from "react";
import { Why, WhyButton } from "@/components/influence/why";
import { ReplyBody } from "@/components/reply/reply-body";
import { Byline } from "@/components/reply/reply-facts";
import { Wrong } from "@/components/rules/wrong";
import { Button, IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { isUnasked } from "@/lib/chat/import/unasked";
import { abandon } from "@/lib/chat/reply";
import type { Answer, Question } from "@/lib/chat/types";
import { decide } from "@/lib/client/chat/decide";
import { ask, retry } from "@/lib/client/chat/send";
import { threadOf, useChats } from "@/lib/client/chat/store";
import { requestsOf } from "@/lib/client/chat/stored-requests";
import { showPanel } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { chatText } from "@/lib/client/translations/chat";
import { replyText } from "@/lib/client/translations/reply";
import { stripText } from "@/lib/client/translations/request-strip";
import { BranchSwitch } from "./branch-switch";
import { OtherModel } from "./other-model";

/** From this width the chat page docks its panel. Below it, a sheet would cover the reply. */
const ROOM_FOR_EDITOR = 900;

interface AnswerProps {
  question: Question;
  answer: Answer;
  busy: boolean;
  isLast: boolean;
}

function Side({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div data-testid="side" className="flex min-w-0 flex-col gap-1.5 rounded-xl border p-3">
      <p className="font-medium text-muted text-xs">{title}</p>
      {children}
    </div>
  );
}

function InspectButton({ answer }: { answer: Answer }): ReactNode {
  const t = useText(stripText);
  if (!answer.sent) return null;
  return <IconButton small icon={ScanSearch} label={t.inspect} onClick={() => showPanel("request", answer.id)} />;
}

/** Brings the editor into view, where it has room beside the chat and holds the persona that wrote this reply. */
function WhyInChat({ answer, children }: { answer: Answer; children: ReactNode }): ReactNode {
  const showEditor = (): void => {
    const isSame = useChats.getState().chats[answer.chatId]?.personaId === answer.sent?.persona?.id;
    if (isSame && window.innerWidth >= ROOM_FOR_EDITOR) showPanel("persona");
  };
  return (
    <Why reply={answer} loadRequests={() => requestsOf(answer)} onOpen={showEditor}>
      {children}
    </Why>
  );
}

export function AnswerView({ question, answer: stored, busy, isLast }: AnswerProps): ReactNode {
  const t = useText(chatText);
  const labels = useText(replyText);
  const { chatId, id, besideId } = stored;
  const live = useChats((state) => (state.live[chatId]?.id === id ? state.live[chatId] : undefined));
  // One that is stored as streaming is being received by another tab, or else by none.
  const answer = live ?? (isLast && busy ? stored : abandon(stored));
  const earlier = useChats((state) => (isLast && besideId ? threadOf(state, chatId)[besideId] : undefined));
  const again = (): Promise<void> => retry(question, stored);

  const isOpen = isLast && !busy;
  const model = useChats(({ chats }) => chats[chatId]?.model);
  const wrong = (reply: Answer): ReactNode =>
    !reply.guard?.replaced && (
      <Wrong reply={reply} question={question.content} model={model} loadRequests={() => requestsOf(reply)} />
    );

  const view = (
    <>
      <Byline reply={answer} fallback={t.assistant} />
      <WhyInChat answer={answer}>
        <ReplyBody
          reply={answer}
          onRetry={isOpen ? again : undefined}
          onGoOn={isOpen ? (words) => ask(chatId, id, words) : undefined}
          modelPicker={isOpen && <OtherModel chatId={chatId} error={answer.error} />}
          onDecide={isOpen ? (approval, approve) => decide(answer, approval, approve) : undefined}
        />
        <div className="-ml-2.5 flex min-h-7 flex-wrap items-center">
          {answer.outcome !== "streaming" && (
            <>
              {answer.content && <CopyButton text={answer.content} plain />}
              {!isUnasked(question) && (
                <Button small look="quiet" aria-label={t.regenerate} disabled={busy} onClick={again}>
                  {labels.again}
                </Button>
              )}
              <WhyButton />
              {wrong(answer)}
              <InspectButton answer={answer} />
              <BranchSwitch message={answer} />
            </>
          )}
        </div>
      </WhyInChat>
    </>
  );
  if (earlier?.role !== "assistant")
    return (
      <div data-message={id} className="flex flex-col gap-1.5">
        {view}
      </div>
    );
  return (
    <div data-message={id} className="@container">
      {/* An explanation cannot be read in half the width, so it takes the whole. */}
      <div className="grid grid-cols-1 gap-3 @md:not-has-data-why-card:grid-cols-2">
        <Side title={t.before}>
          <Byline reply={earlier} />
          <WhyInChat answer={abandon(earlier)}>
            <ReplyBody reply={abandon(earlier)} />
            <div className="-ml-2.5 flex flex-wrap items-center">
              {earlier.content && <CopyButton text={earlier.content} plain />}
              <WhyButton />
              {wrong(earlier)}
              <InspectButton answer={earlier} />
            </div>
          </WhyInChat>
        </Side>
        <Side title={t.after}>{view}</Side>
      </div>
    </div>
  );
}
