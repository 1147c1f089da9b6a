import { type ReactNode, useMemo } from "react";
import { RichText } from "@/components/reply/rich-text";
import { splitQuestion } from "@/lib/chat/question-code";

/** A question as it was typed, but for its code. */
export function QuestionText({ text }: { text: string }): ReactNode {
  const pieces = useMemo(() => splitQuestion(text), [text]);
  return (
    <div data-testid="question-text" dir="auto" className="whitespace-pre-wrap [unicode-bidi:plaintext]">
      {pieces.map(({ kind, text }, index) => {
        if (kind === "text") return text;
        return kind === "code" ? (
          <code key={index} dir="ltr" className="rounded-md bg-ink/7 px-1 py-0.5 font-mono text-[0.88em]">
            {text}
          </code>
        ) : (
          <div key={index} className="my-2 whitespace-normal">
            <RichText text={text} asCode />
          </div>
        );
      })}
    </div>
  );
}
