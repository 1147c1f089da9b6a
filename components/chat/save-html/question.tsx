// biome-ignore-all lint/suspicious/noArrayIndexKey: these lists are drawn once.
// biome-ignore-all lint/performance/noImgElement: a data URL has nothing to optimise.
import { Fragment, type ReactNode } from "react";
import { Markdown } from "@/components/markdown/markdown";
import type { PictureAttachment, TextAttachment } from "@/lib/chat/attachment-types";
import { splitQuestion } from "@/lib/chat/question-code";
import type { Question } from "@/lib/chat/types";
import { useText } from "@/lib/client/locale";
import { chatText } from "@/lib/client/translations/chat";
import { savedChatText } from "@/lib/client/translations/saved-chat";

function Picture({ name, url, width, height, leftOut }: PictureAttachment): ReactNode {
  const t = useText(savedChatText);
  return (
    <figure>
      {url.startsWith("data:image/") && <img src={url} alt={name} width={width} height={height} />}
      <figcaption>{leftOut ? `${name} · ${t.leftOut}` : name}</figcaption>
    </figure>
  );
}

function TextFile({ name, text, excerpt }: TextAttachment): ReactNode {
  const t = useText(savedChatText);
  const spans = excerpt?.spans ?? [];
  return (
    <details className="saved-fold">
      <summary>
        <b>{name}</b> {excerpt && <span>{t.inPart}</span>}
      </summary>
      <div className="saved-source">
        {spans.map(([start, end], index) => (
          <Fragment key={index}>
            {text.slice(spans[index - 1]?.[1] ?? 0, start)}
            <mark>{text.slice(start, end)}</mark>
          </Fragment>
        ))}
        {text.slice(spans.at(-1)?.[1] ?? 0)}
      </div>
    </details>
  );
}

export function SavedQuestion({ question: { content, attachments = [] } }: { question: Question }): ReactNode {
  const t = useText(chatText);
  return (
    <article className="saved-question">
      <p className="saved-speaker">
        <b className="text-user">{t.you}</b>
      </p>
      {attachments.map((file, index) =>
        file.kind === "picture" ? <Picture key={index} {...file} /> : <TextFile key={index} {...file} />,
      )}
      {content && (
        <div dir="auto" className="saved-typed">
          {splitQuestion(content).map(({ kind, text }, index) => {
            if (kind === "text") return text;
            return kind === "code" ? <code key={index}>{text}</code> : <Markdown key={index} text={text} asCode />;
          })}
        </div>
      )}
    </article>
  );
}
