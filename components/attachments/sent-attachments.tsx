import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { Attachment } from "@/lib/chat/attachment-types";
import { tokensOf } from "@/lib/chat/excerpts";
import { attachAgain } from "@/lib/client/attachments/add";
import { useText } from "@/lib/client/locale";
import { toastError } from "@/lib/client/toasts";
import { attachmentText } from "@/lib/client/translations/attachments";
import { AttachmentDialog } from "./attachment-dialog";
import { Chip } from "./chip";

interface SentProps {
  attachments: readonly Attachment[];
  /** The key of the composer in which the next question is written. */
  composer: string;
  className?: string;
}

export function SentAttachments({ attachments, composer, className = "" }: SentProps): ReactNode {
  const t = useText(attachmentText);
  const [open, setOpen] = useState<Attachment>();
  const close = (): void => setOpen(undefined);
  const again = (one: Attachment): Promise<void> =>
    attachAgain(composer, one.kind === "picture" ? { ...one, leftOut: false } : one).then(close, toastError);
  return (
    <>
      <ul aria-label={t.list} className={`flex max-w-full flex-wrap gap-1.5 py-1 ${className}`}>
        {attachments.map((one, at) => (
          <Chip key={at} name={one.name} attachment={one} tokens={tokensOf(one)} onOpen={() => setOpen(one)} />
        ))}
      </ul>
      {open && (
        <AttachmentDialog attachment={open} tokens={tokensOf(open)} lead={t.wasAttached} onClose={close}>
          <Button small className="self-start" onClick={() => again(open)}>
            {t.askAgain}
          </Button>
        </AttachmentDialog>
      )}
    </>
  );
}
