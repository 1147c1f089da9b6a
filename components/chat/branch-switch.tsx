import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/shallow";
import { IconButton } from "@/components/ui/button";
import { childrenOf } from "@/lib/chat/tree";
import type { Message } from "@/lib/chat/types";
import { switchBranch, threadOf, useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { chatText } from "@/lib/client/translations/chat";

export function BranchSwitch({ message }: { message: Message }): ReactNode {
  const t = useText(chatText);
  const { chatId, parentId } = message;
  const siblings = useChats(useShallow((state) => childrenOf(threadOf(state, chatId), parentId).map(({ id }) => id)));
  if (siblings.length < 2) return null;
  const at = siblings.indexOf(message.id);
  // It wraps round, because a button that became disabled would drop the keyboard's focus.
  const go = (step: number) => (): void =>
    switchBranch(chatId, siblings.at((at + step) % siblings.length) ?? message.id);
  return (
    <span className="flex items-center text-muted text-xs tabular-nums">
      <IconButton small data-repeats icon={ChevronLeft} label={t.previousBranch} onClick={go(-1)} />
      {at + 1} / {siblings.length}
      <IconButton small data-repeats icon={ChevronRight} label={t.nextBranch} onClick={go(1)} />
    </span>
  );
}
