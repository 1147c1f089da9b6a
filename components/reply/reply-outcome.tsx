import Link from "next/link";
import type { ReactNode } from "react";
import { RestoreButton } from "@/components/persona/restore-button";
import { Button, buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { holdsApprovedCall, type Reply } from "@/lib/chat/reply";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { replyText } from "@/lib/client/translations/reply";
import { oneOf } from "@/lib/errors";
import { saysGone } from "@/lib/model/gone";

const saysBlind = oneOf("pictures_unsupported");
const isBeyondSettings = oneOf(
  "pictures_unsupported",
  "offline",
  "persona_empty",
  "persona_missing",
  "persona_unreadable",
  "draft_empty",
  "draft_unusable",
  "bad_request",
  "too_large",
  "stream_cut",
  "approval_gone",
  "bad_team",
  "internal",
);

export interface OutcomeProps {
  reply: Reply;
  onRetry?(): void;
  /** Sends these words as the next question. */
  onGoOn?(words: string): void;
  /** Shown where the reply failed because its model has gone, or cannot see. */
  modelPicker?: ReactNode;
}

function Ending({ reply, onRetry, onGoOn, modelPicker }: OutcomeProps): ReactNode {
  const t = useText(replyText);
  const common = useText(commonText);
  const isOwner = useRole() === "owner";
  const { outcome, error } = reply;
  if (outcome === "streaming" || outcome === "approval") return null;
  const goesOn = onGoOn && holdsApprovedCall(reply);
  const onward = goesOn ? () => onGoOn(t.goOn) : onRetry;
  const wayOn = onward && (
    <Button small onClick={onward}>
      {goesOn ? t.goOn : common.retry}
    </Button>
  );
  if (outcome === "stopped") {
    return (
      <div className="flex items-center gap-2">
        <p className="text-muted text-xs">{t.stopped}</p>
        {wayOn}
      </div>
    );
  }
  if (outcome !== "error" && outcome !== "cut") {
    const note = outcome === "done" ? !reply.content.trim() && t.empty : t[outcome];
    return note && <p className="text-muted text-xs">{note}</p>;
  }
  const waysOut = (
    <>
      {isOwner && (saysGone(error) || saysBlind(error)) && modelPicker}
      {wayOn}
      <RestoreButton error={error} onRestored={onward} />
      {isOwner && error && !isBeyondSettings(error) && (
        <Link href="/settings" className={buttonClass({ small: true })}>
          {t.openSettings}
        </Link>
      )}
    </>
  );
  return (
    <Notice tone={outcome === "cut" ? "warning" : "error"} actions={waysOut}>
      {outcome === "cut" && <b className="mr-1 font-medium">{t.cut}</b>}
      {error?.message ?? t.pageLeft}
    </Notice>
  );
}

/** What went wrong on the way to a reply, and how it ended unless that was well. */
export function ReplyOutcome(props: OutcomeProps): ReactNode {
  return (
    <>
      <Ending {...props} />
      {props.reply.sent?.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
    </>
  );
}
