import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { Pending } from "@/lib/client/attachments/held";
import type { Planned } from "@/lib/client/attachments/plan";
import { useLocale, useText } from "@/lib/client/locale";
import { attachmentText } from "@/lib/client/translations/attachments";
import { inLocale } from "@/lib/text/locale";
import { AttachmentDialog } from "./attachment-dialog";
import { Chip } from "./chip";
import { ObstacleNotice } from "./obstacle-notice";
import { firstPages, PartChooser } from "./part-chooser";
import type { LivePlan } from "./use-plan";

interface TrayProps {
  items: readonly Pending[];
  plan: LivePlan;
  hasQuestion: boolean;
  onChange(items: Pending[]): void;
  onRemove(one: Planned): void;
  /** Turns a pasted text back into typed text. */
  onInline?(one: Planned): void;
  /** After a button that has gone with its press. */
  onSettled?(): void;
  /** Further chips. */
  children?: ReactNode;
}

/** The attachments of a question that is not sent yet, and whatever stands in their way. */
export function Tray({
  items,
  plan,
  hasQuestion,
  onChange,
  onRemove,
  onInline,
  onSettled,
  children,
}: TrayProps): ReactNode {
  const t = useText(attachmentText);
  const locale = useLocale();
  const { planned, obstacle, model, free, lost } = plan;
  const [openId, setOpenId] = useState<string>();
  const open = planned.find(({ item }) => item.id === openId);
  const change = (ones: readonly Planned[], choice: Partial<Pending>): void =>
    onChange(items.map((item) => (ones.some((one) => one.item.id === item.id) ? { ...item, ...choice } : item)));
  const roomOf = ({ tokens, scale }: Planned): number | undefined =>
    free === undefined ? free : (free + tokens) / scale;
  const pictures = planned.filter(({ attachment }) => attachment.kind === "picture");
  const troubled = obstacle?.kind === "blind" ? pictures : obstacle?.kind === "too-long" ? [obstacle.file] : [];
  const settle = (ones: readonly Planned[], choice: Partial<Pending>): void => {
    change(ones, choice);
    onSettled?.();
  };
  const waysOut = {
    leavePicturesOut: () => settle(pictures, { leftOut: true }),
    sendPassages: (file: Planned) => settle([file], { part: "passages" }),
    choosePages(file: Planned): void {
      const whole = file.held.attachment;
      if (whole.kind === "text") settle([file], { part: firstPages(whole, roomOf(file)) });
      setOpenId(file.item.id);
    },
  };
  const dismissLost = (
    <Button small onClick={() => onChange(items.filter((item) => !lost.includes(item)))}>
      {t.dismiss}
    </Button>
  );
  return (
    <>
      <ul aria-label={t.list} className="flex max-h-[22dvh] shrink-0 flex-wrap gap-1.5 overflow-y-auto empty:hidden">
        {planned.map((one) => (
          <Chip
            key={one.item.id}
            name={one.attachment.name}
            attachment={one.attachment}
            tokens={one.tokens}
            isTroubled={troubled.includes(one)}
            onOpen={() => setOpenId(one.item.id)}
            onRemove={() => onRemove(one)}
          />
        ))}
        {children}
      </ul>
      {planned.map(({ item, held: { note }, attachment, isUnmatched }) => (
        <p key={item.id} role="status" className="wrap-anywhere px-1 text-muted text-xs empty:hidden">
          {note && `${t.about(attachment.name, inLocale(note, locale))} `}
          {isUnmatched && hasQuestion && t.unmatched(attachment.name)}
        </p>
      ))}
      {lost.length > 0 && (
        <Notice tone="error" actions={dismissLost}>
          {t.lost}
        </Notice>
      )}
      {obstacle && <ObstacleNotice obstacle={obstacle} model={model} waysOut={waysOut} />}
      {open && (
        <AttachmentDialog
          attachment={open.attachment}
          tokens={open.tokens}
          lead={t.willBeSent}
          onClose={() => setOpenId(undefined)}
        >
          {open.held.attachment.kind === "text" ? (
            <PartChooser
              file={open.held.attachment}
              part={open.item.part}
              room={roomOf(open)}
              onChange={(part) => change([open], { part })}
            />
          ) : (
            <Checkbox
              checked={!open.item.leftOut}
              onChange={({ target }) => change([open], { leftOut: !target.checked })}
            >
              {t.sendPicture}
            </Checkbox>
          )}
          {obstacle && troubled.includes(open) && <ObstacleNotice obstacle={obstacle} model={model} />}
          {open.held.isPasted && onInline && (
            <Button small className="self-start" onClick={() => onInline(open)}>
              {t.intoMessage}
            </Button>
          )}
        </AttachmentDialog>
      )}
    </>
  );
}
