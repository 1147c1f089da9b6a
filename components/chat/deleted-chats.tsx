import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { eraseChats, restoreChat } from "@/lib/client/chat/deleted";
import { useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { chatListText } from "@/lib/client/translations/chat-list";
import { KeptDialog } from "./kept-dialog";

/** The chat list's way to the deleted chats, while there are any. */
export function DeletedChats({ onRestored }: { onRestored?(): void }): ReactNode {
  const t = useText(chatListText);
  const [open, setOpen] = useState(false);
  const restore = (id: string): Promise<void> => {
    setOpen(false);
    return restoreChat(id).then(onRestored);
  };
  const items = Object.values(useChats((state) => state.chats))
    .flatMap(({ id, title, deletedAt }) =>
      deletedAt ? { id, title, time: deletedAt, restore: () => restore(id) } : [],
    )
    .sort((a, b) => b.time - a.time);
  if (items.length === 0 && !open) return null;
  return (
    <>
      <Button
        small
        look="quiet"
        icon={Trash2}
        className="mx-2 mb-1 justify-start gap-3! font-normal!"
        onClick={() => setOpen(true)}
      >
        {t.deletedChats}
        <span aria-hidden className="ml-auto tabular-nums">
          {items.length}
        </span>
      </Button>
      {open && (
        <KeptDialog
          title={t.deletedChats}
          lead={t.deletedLead}
          items={items}
          onErase={eraseChats}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
