import { FileText, LoaderCircle, X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { IconButton } from "@/components/ui/button";
import type { Attachment } from "@/lib/chat/attachment-types";
import { describeUnits, unitStarts } from "@/lib/chat/excerpts";
import { useText } from "@/lib/client/locale";
import { attachmentText } from "@/lib/client/translations/attachments";

/** Its size, and which part of it goes. */
export function useCaption(attachment: Attachment | undefined, tokens: number): string {
  const t = useText(attachmentText);
  return useMemo(() => {
    if (!attachment) return t.reading;
    if (attachment.kind === "picture") return attachment.leftOut ? t.leftOut : t.tokens(tokens);
    const { excerpt, pageStarts } = attachment;
    if (!excerpt) return t.tokens(tokens);
    const units = (pageStarts ? t.pages : t.lines)(describeUnits(excerpt.spans, unitStarts(attachment)));
    return `${t.tokens(tokens)} · ${excerpt.by === "passages" ? t.passagesFrom(units) : units}`;
  }, [attachment, tokens, t]);
}

interface ChipProps {
  name: string;
  /** Absent while it is being read. */
  attachment?: Attachment;
  tokens?: number;
  isTroubled?: boolean;
  onOpen?(): void;
  onRemove?(): void;
}

export function Chip({ name, attachment, tokens = 0, isTroubled, onOpen, onRemove }: ChipProps): ReactNode {
  const t = useText(attachmentText);
  const caption = useCaption(attachment, tokens);
  const Icon = attachment ? FileText : LoaderCircle;
  return (
    <li
      data-testid="attachment"
      aria-busy={!attachment}
      className={`flex min-w-0 max-w-80 items-center rounded-xl border bg-raised text-sm ${isTroubled ? "border-warning" : ""}`}
    >
      <button
        type="button"
        data-pictured
        disabled={!onOpen}
        onClick={onOpen}
        className="flex min-w-0 items-center gap-2 rounded-xl p-1.5 pr-2.5 text-left enabled:hover:bg-hover"
      >
        {attachment?.kind === "picture" ? (
          <img
            src={attachment.url}
            alt=""
            className={`size-9 shrink-0 rounded-lg object-cover ${attachment.leftOut ? "opacity-35" : ""}`}
          />
        ) : (
          <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-panel text-muted">
            <Icon aria-hidden size={17} className={attachment ? "" : "motion-safe:animate-spin"} />
          </span>
        )}
        <span className="min-w-0 leading-snug">
          <span dir="auto" className="block truncate font-medium">
            {name}
          </span>
          <span className="line-clamp-2 text-muted text-xs tabular-nums">{caption}</span>
        </span>
      </button>
      {onRemove && <IconButton small icon={X} label={t.remove(name)} className="mr-1" onClick={onRemove} />}
    </li>
  );
}
