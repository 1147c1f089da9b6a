import { type ReactNode, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { Button } from "@/components/ui/button";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { wrongText } from "@/lib/client/translations/wrong";
import type { Objected } from "./objected";

const WrongInChat = preloadable(async () => (await import("./wrong-in-chat")).WrongInChat);

/** Absent where no persona wrote the reply, and for a student. */
export function WrongButton(objected: Objected): ReactNode {
  const t = useText(wrongText);
  const [isOpen, setOpen] = useState(false);
  const { content, sent, guard } = objected.reply;
  const persona = sent?.persona?.id;
  if (useRole() !== "owner" || !persona || !content.trim() || guard?.replaced) return null;
  return (
    <>
      <Button small look="quiet" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t.wrong}
      </Button>
      {isOpen && <WrongInChat {...objected} persona={persona} onClose={() => setOpen(false)} />}
    </>
  );
}
