import { X } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { ReplyBody } from "@/components/reply/reply-body";
import { IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import type { RequestEvent } from "@/lib/agent/events";
import type { TurnRequest } from "@/lib/agent/input";
import { EMPTY_REPLY, type Reply } from "@/lib/chat/reply";
import { useText } from "@/lib/client/locale";
import { streamReplies } from "@/lib/client/stream-replies";
import { replaceTask, stopTask, useScreenTask } from "@/lib/client/tasks";
import { influenceText } from "@/lib/client/translations/influence";
import { type PromptLine, withoutLine } from "@/lib/lab/influence-lines";
import { EFFORTS, type ModelChoice } from "@/lib/model/types";
import { wordingOf } from "./line-views";

interface Asked {
  line: PromptLine;
  reply: Reply;
  again(): void;
}

type Ask = (line: PromptLine, model: ModelChoice) => Promise<void>;

/**
 * Sends the stored request once more, less one line. Nothing else can differ then, whatever has become of the persona,
 * the memories or the clock, and no file, draft or chat is touched.
 */
export function useWithoutLine(request: RequestEvent): [Asked | undefined, Ask, () => void] {
  const [asked, setAsked] = useState<Asked>();
  const task = useScreenTask();
  const ask: Ask = (line, model) =>
    replaceTask(task, async (signal) => {
      const show = ([reply = EMPTY_REPLY]: readonly Reply[]): void => {
        if (!signal.aborted) setAsked({ line, reply, again: () => void ask(line, model) });
      };
      const reasoning_effort = EFFORTS.find((effort) => effort === request.settings.reasoning_effort);
      const body: TurnRequest = { exact: true, messages: withoutLine(request, line), model, reasoning_effort };
      show([]);
      show(await streamReplies({ path: "/api/chat", body, signal, replies: [EMPTY_REPLY], onProgress: show }));
    });
  const dismiss = (): void => {
    stopTask(task);
    setAsked(undefined);
  };
  return [asked, ask, dismiss];
}

interface WithoutLineProps {
  asked: Asked;
  request: RequestEvent;
  host: HTMLElement;
  frame: HTMLElement;
  onClose(): void;
}

const CAPTION = "flex h-7 min-w-0 items-center gap-1.5 text-muted text-xs";

export function WithoutLine({
  asked: { line, reply, again },
  request,
  host,
  frame,
  onClose,
}: WithoutLineProps): ReactNode {
  const t = useText(influenceText);
  const side = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    frame.toggleAttribute("data-beside", true);
    return () => frame.removeAttribute("data-beside");
  }, [frame]);
  const hasBegun = reply.content !== "";
  useEffect(() => {
    const show = (): void => side.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
    // After this frame, in which the chat follows its own growth to its end.
    requestAnimationFrame(() => setTimeout(show));
  }, [line, hasBegun]);
  const caption = (
    <p data-not-pictured className={`${CAPTION} order-first`}>
      <span className="shrink-0 font-medium text-ink">{t.withLine}</span>
      <span dir="auto" title={line.text} className="truncate">
        {wordingOf(line)}
      </span>
    </p>
  );
  const beside = (
    // biome-ignore lint/a11y/useSemanticElements: it is no part of a form
    <div ref={side} data-not-pictured role="group" aria-label={t.withoutLine} className="flex min-w-0 flex-col gap-1.5">
      <div className={`${CAPTION} scroll-mt-6 scroll-mb-80`}>
        <span className="shrink-0 font-medium text-ink">{t.withoutLine}</span>
        <s dir="auto" title={line.text} className="flex-1 truncate">
          {wordingOf(line)}
        </s>
        <IconButton small icon={X} label={t.closeWithout} className="-me-1.5" onClick={onClose} />
      </div>
      <ReplyBody reply={reply} onRetry={again} />
      {reply.content && reply.outcome !== "streaming" && (
        <>
          <div className="-ms-2.5">
            <CopyButton text={reply.content} plain />
          </div>
          <p className="mt-auto text-muted text-xs leading-relaxed">
            {t.aside} {request.tools.length > 0 && t.noTools}
          </p>
        </>
      )}
    </div>
  );
  return (
    <>
      {createPortal(caption, host)}
      {createPortal(beside, frame)}
    </>
  );
}
