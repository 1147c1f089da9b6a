// biome-ignore-all lint/suspicious/noArrayIndexKey: these lists are drawn once.
import { Fragment, type ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import { argumentsOf, visible } from "@/components/reply/call-card";
import { isUnasked } from "@/lib/chat/import/unasked";
import type { CallRecord } from "@/lib/chat/steps";
import type { Answer, Chat, Message } from "@/lib/chat/types";
import { useLocale, useText } from "@/lib/client/locale";
import { chatText } from "@/lib/client/translations/chat";
import { guardedText } from "@/lib/client/translations/guarded";
import { replyText } from "@/lib/client/translations/reply";
import { savedChatText } from "@/lib/client/translations/saved-chat";
import { toolText } from "@/lib/client/translations/tools";
import { SavedQuestion } from "./question";

export function SavedHeader({ chat }: { chat: Chat }): ReactNode {
  const t = useText(savedChatText);
  const day = new Date().toLocaleDateString(useLocale(), { dateStyle: "long" });
  return (
    <header>
      <h1 dir="auto">{chat.title}</h1>
      <p>{t.savedFrom(day)}</p>
    </header>
  );
}

function Words({ reasoning, content }: { reasoning?: string; content: string }): ReactNode {
  const t = useText(replyText);
  return (
    <>
      {reasoning?.trim() && (
        <details className="saved-reasoning">
          <summary>{t.reasoning}</summary>
          <Markdown text={reasoning} />
        </details>
      )}
      {content.trim() && <Markdown text={content} />}
    </>
  );
}

function Call({ record: { call, result, approved, members = [] } }: { record: CallRecord }): ReactNode {
  const t = useText(toolText);
  const unanswered = approved === undefined ? t.unfinished : approved ? t.interrupted : t.refused;
  const entries = argumentsOf(call.function.arguments).map(([name, value]) => [
    visible(name) || t.arguments,
    visible(value),
  ]);
  return (
    <details className="saved-fold">
      <summary>
        <b className="font-mono text-tool">{call.function.name}</b>{" "}
        <span>{result ? t[result.status] : unanswered}</span>
      </summary>
      <dl>
        {[...entries, ...(result ? [[t.result, result.content]] : [])].map(([name, value], index) => (
          <Fragment key={index}>
            <dt>{name}</dt>
            <dd className="saved-source">{value}</dd>
          </Fragment>
        ))}
        {members.map(({ name, text, error }) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>
              <Markdown text={text} />
              {error}
            </dd>
          </Fragment>
        ))}
      </dl>
    </details>
  );
}

/** How a reply ended, unless that was well. The file's reader cannot act on an error's advice, so it is left out. */
function Ending({ answer: { outcome, content } }: { answer: Answer }): ReactNode {
  const t = useText(savedChatText);
  const reply = useText(replyText);
  const { stopped, cut, content_filter } = reply;
  const marks = { ...t, stopped, cut, content_filter, streaming: t.unfinished, done: !content.trim() && reply.empty };
  return marks[outcome] && <p className="saved-ending">{marks[outcome]}</p>;
}

function SavedAnswer({ answer }: { answer: Answer }): ReactNode {
  const t = useText(chatText);
  const { byAuthor } = useText(guardedText);
  const { sent, origin, steps = [] } = answer;
  return (
    <article className="saved-answer">
      <p className="saved-speaker">
        <b className="text-assistant">{sent?.persona?.name ?? (origin?.speaker || t.assistant)}</b>{" "}
        {sent?.model ?? origin?.model}
      </p>
      {steps.map((step, index) => (
        <Fragment key={index}>
          <Words reasoning={step.reasoning} content={step.content} />
          {step.calls.map((record, place) => (
            <Call key={place} record={record} />
          ))}
        </Fragment>
      ))}
      {answer.guard?.replaced && <p className="saved-ending">{byAuthor}</p>}
      <Words reasoning={answer.reasoning} content={answer.content} />
      <Ending answer={answer} />
    </article>
  );
}

export function SavedMessage({ message }: { message: Message }): ReactNode {
  if (message.role === "assistant") return <SavedAnswer answer={message} />;
  return !isUnasked(message) && <SavedQuestion question={message} />;
}
