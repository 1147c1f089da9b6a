import { lazy, type ReactNode, Suspense } from "react";
import { Loading } from "@/components/ui/loaded";
import { askAgain } from "@/lib/client/chat/send";
import { useChats } from "@/lib/client/chat/store";
import type { Chat } from "@/lib/client/chat/types";
import { useText } from "@/lib/client/locale";
import { editorText } from "@/lib/client/translations/editor";

const PersonaEditor = lazy(async () => ({
  default: (await import("@/components/persona/persona-editor")).PersonaEditor,
}));

/** `onLeave` is called when the chat should come into view, so that a sheet can close. */
export function SidePanel({ chat, onLeave }: { chat: Chat; onLeave?(): void }): ReactNode {
  const t = useText(editorText);
  const busy = useChats(({ live }) => live[chat.id] !== undefined);
  const again = (): void => {
    askAgain(chat);
    onLeave?.();
  };
  if (!chat.personaId) return <p className="p-4 text-muted leading-relaxed">{t.noPersona}</p>;
  return (
    <Suspense fallback={<Loading />}>
      <PersonaEditor id={chat.personaId} onAskAgain={chat.headId && !busy ? again : undefined} />
    </Suspense>
  );
}
