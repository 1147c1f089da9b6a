import { type ReactNode, type Ref, useEffect, useEffectEvent } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Attachment } from "@/lib/chat/attachment-types";
import {
  addFile,
  clearRefusals,
  endReading,
  listPending,
  pendingIn,
  refuse,
  setPending,
  useReading,
} from "@/lib/client/attachments/add";
import { dropHeld, hold, type Pending, sweepHeld } from "@/lib/client/attachments/held";
import { type Incoming, type Take, useOutgoing } from "@/lib/client/attachments/outgoing";
import type { Planned } from "@/lib/client/attachments/plan";
import type { Reader } from "@/lib/client/attachments/room";
import { attachedKey } from "@/lib/client/chat/unsent";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { toast } from "@/lib/client/toasts";
import { attachmentText } from "@/lib/client/translations/attachments";
import { Chip } from "./chip";
import { Tray } from "./tray";
import { usePlan } from "./use-plan";
import { useTake } from "./use-take";

interface ComposerTrayProps {
  ref: Ref<Take>;
  composer: string;
  text: string;
  readers: readonly Reader[];
  edited?: readonly Attachment[];
  isAllowed: boolean;
  /** What was dropped, pasted or chosen since it last looked. It takes them out of the list. */
  incoming: Incoming[];
  onText(text: string): void;
  onSettled(): void;
}

const NONE: Pending[] = [];

export function ComposerTray({
  ref,
  composer,
  text,
  readers,
  edited,
  isAllowed,
  incoming,
  onText,
  onSettled,
}: ComposerTrayProps): ReactNode {
  const t = useText(attachmentText);
  const [items = NONE] = useLocal<Pending[]>(attachedKey(composer));
  const readings = useReading((state) => state.readings).filter((one) => one.composer === composer);
  const underWay = readings.filter(({ refusal }) => !refusal);
  const plan = usePlan(items, text, readers);

  // An edit starts from the question's own attachments, and leaves nothing behind.
  const beginEdit = useEffectEvent(() => {
    if (!edited) return undefined;
    setPending(
      composer,
      edited.map((one) => hold(one)),
    );
    return () => {
      void dropHeld(pendingIn(composer), true);
      setPending(composer, []);
      clearRefusals(composer);
    };
  });
  useEffect(() => beginEdit(), []);

  const takeIn = useEffectEvent((arrived: Incoming[]) => {
    for (const [to] of arrived) clearRefusals(to);
    for (const [to, what] of arrived) {
      if (!isAllowed) refuse(to, t.notAllowed);
      else if (typeof what === "string") void addFile(to, new File([what], t.pasted), what);
      else void addFile(to, what);
    }
  });
  useEffect(() => takeIn(incoming.splice(0)), [incoming]);
  useEffect(() => void sweepHeld(), []);

  const { planned, obstacle } = plan;
  useEffect(() => {
    // What is too long is not counted by the server, which would only say so again.
    if (planned.length === 0 || plan.isLoading || (obstacle && obstacle.kind !== "blind")) return;
    useOutgoing.setState({ [composer]: planned.map(({ attachment }) => attachment) });
    return () => useOutgoing.setState({ [composer]: undefined });
  }, [composer, planned, obstacle, plan.isLoading]);
  useTake(ref, plan, underWay.length > 0, () => {
    clearRefusals(composer);
    setPending(composer, []);
    void dropHeld(items, true);
  });

  const unlist = ({ item }: Planned): void => {
    setPending(
      composer,
      pendingIn(composer).filter(({ id }) => id !== item.id),
    );
    void dropHeld([item]);
    onSettled();
  };
  const remove = (one: Planned): void => {
    unlist(one);
    toast(t.removed(one.attachment.name), () => listPending(composer, one.item));
  };
  const inline = (one: Planned): void => {
    if (one.held.attachment.kind === "text") onText([text, one.held.attachment.text].filter(Boolean).join("\n"));
    unlist(one);
  };
  const refusals = readings.filter(({ refusal }) => refusal);
  const dismiss = (
    <Button small onClick={() => [clearRefusals(composer), onSettled()]}>
      {t.dismiss}
    </Button>
  );
  return (
    <>
      <Tray
        items={items}
        plan={plan}
        hasQuestion={text.trim() !== ""}
        onChange={(next) => setPending(composer, next)}
        onRemove={remove}
        onInline={inline}
        onSettled={onSettled}
      >
        {underWay.map((one) => (
          <Chip key={one.id} name={one.name} onRemove={() => endReading(one)} />
        ))}
      </Tray>
      {/* The strip under the composer would speak of a message that cannot be sent. */}
      {obstacle && !edited && <span hidden data-obstacle />}
      {refusals.length > 0 && (
        <Notice tone="error" actions={dismiss}>
          <div
            tabIndex={refusals.length > 1 ? 0 : undefined}
            className="flex max-h-[24dvh] flex-col gap-1 overflow-y-auto"
          >
            {refusals.map(({ id, refusal }) => (
              <p key={id}>{refusal}</p>
            ))}
          </div>
        </Notice>
      )}
    </>
  );
}
