import { type ReactNode, useMemo, useState } from "react";
import { Verbatim } from "@/components/inspector/fold";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { Attachment, TextAttachment } from "@/lib/chat/attachment-types";
import { sentText } from "@/lib/chat/attachments";
import { useText } from "@/lib/client/locale";
import { attachmentText } from "@/lib/client/translations/attachments";
import { fileBlock } from "@/lib/prompt/attachments";
import { useCaption } from "./chip";

/** Laying out more at once would hold the page. */
const FIRST_CHARACTERS = 60_000;

function SentText({ file }: { file: TextAttachment }): ReactNode {
  const t = useText(attachmentText);
  const text = useMemo(() => fileBlock({ name: file.name, text: sentText(file) }), [file]);
  const [limit, setLimit] = useState(FIRST_CHARACTERS);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div tabIndex={0} className="flex flex-col gap-2 rounded-lg">
      <Verbatim testId="attachment-text">{text.slice(0, limit)}</Verbatim>
      {text.length > limit && <Button onClick={() => setLimit(text.length)}>{t.showAll}</Button>}
    </div>
  );
}

interface AttachmentDialogProps {
  attachment: Attachment;
  tokens: number;
  /** Says what the text below is. */
  lead: string;
  onClose(): void;
  /** What can be done with it. */
  children?: ReactNode;
}

export function AttachmentDialog({ attachment, tokens, lead, onClose, children }: AttachmentDialogProps): ReactNode {
  const t = useText(attachmentText);
  const caption = useCaption(attachment, tokens);
  return (
    <Dialog title={attachment.name} shape="middling" onClose={onClose}>
      {children}
      <p className="flex flex-wrap justify-between gap-x-4 text-muted text-sm">
        {attachment.kind === "text" ? lead : t.pictureSize(attachment.width, attachment.height)}
        <span role="status" className="wrap-anywhere tabular-nums">
          {caption}
        </span>
      </p>
      {attachment.kind === "text" ? (
        <SentText file={attachment} />
      ) : (
        <img
          src={attachment.url}
          alt={attachment.name}
          className="mx-auto max-h-[62dvh] max-w-full rounded-lg border"
        />
      )}
    </Dialog>
  );
}
