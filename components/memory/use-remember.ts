import type { Chat } from "@/lib/chat/types";
import { useRole } from "@/lib/client/actor";
import { composerKey } from "@/lib/client/chat/unsent";
import { readDraft } from "@/lib/client/drafts";
import { useText } from "@/lib/client/locale";
import { addMemory, deleteMemory } from "@/lib/client/queries/memories";
import { readLocal, writeLocal } from "@/lib/client/storage/local";
import { toast, toastError } from "@/lib/client/toasts";
import { rememberText } from "@/lib/client/translations/remember";

/** Carries out `/remember`. The function returns false to leave the text in the composer. */
export function useRemember(chat: Chat): (text: string) => boolean {
  const t = useText(rememberText);
  const isStudent = useRole() === "student";
  return (text) => {
    if (isStudent) {
      toast(t.notInClass);
      return false;
    }
    const persona = chat.personaId;
    if (!persona || !text) {
      toast(persona ? t.usage : t.noPersona);
      return false;
    }
    addMemory(persona, { text, source: readDraft(persona)?.source }).then(
      ({ memory, added, read }) => {
        const outcome = added ? t.added : t.known;
        toast(read ? outcome : t.unread, added ? () => deleteMemory(persona, memory.id) : undefined);
      },
      (error: unknown) => {
        if (!readLocal(composerKey(chat))) writeLocal(composerKey(chat), `/remember ${text}`);
        toastError(error);
      },
    );
    return true;
  };
}
