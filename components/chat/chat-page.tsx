"use client";

import { FileText, PanelLeft } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { ModelPicker } from "@/components/settings/model-picker";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/loaded";
import { useMinWidth } from "@/components/ui/use-media";
import type { Chat } from "@/lib/chat/types";
import { loadChats, updateChat, useChats } from "@/lib/client/chat/store";
import { useDraft } from "@/lib/client/drafts";
import { showPanel, usePanelView } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { chatText } from "@/lib/client/translations/chat";
import { replyText } from "@/lib/client/translations/reply";
import { stripText } from "@/lib/client/translations/request-strip";
import { ChatFooter } from "./chat-footer";
import { ChatList } from "./chat-list";
import { SidePanel } from "./side-panel";
import { Transcript } from "./transcript";
import { Welcome } from "./welcome";

const ROOM_FOR_ONE_PANEL = 900;
const ROOM_FOR_BOTH_PANELS = 1240;

/** A docked panel remembers whether it was open. A sheet covers the chat, so it always starts closed. */
function usePanel(name: string, docked: boolean, initiallyOpen: boolean): [boolean, (open: boolean) => void] {
  const [remembered = initiallyOpen, remember] = useLocal<boolean>(`panel:${name}`);
  const sheet = useState(false);
  return docked ? [remembered, remember] : sheet;
}

function ChatScreen({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const { draft: draftLabel } = useText(replyText);
  const hasDraft = useDraft(chat.personaId) !== undefined;
  const sideDocked = useMinWidth(ROOM_FOR_ONE_PANEL);
  const [sideOpen, setSideOpen] = usePanel("side", sideDocked, false);
  const listDocked = useMinWidth(sideOpen ? ROOM_FOR_BOTH_PANELS : ROOM_FOR_ONE_PANEL);
  const [listOpen, setListOpen] = usePanel("chats", listDocked, true);
  const { panel: panelLabel } = useText(stripText);
  const isEditing = usePanelView(({ tab }) => tab === "persona") && sideOpen;
  const showPersona = (): void => showPanel("persona");
  const isWanted = usePanelView(({ wanted }) => wanted);
  useEffect(() => {
    if (!isWanted) return;
    setSideOpen(true);
    usePanelView.setState({ wanted: false });
  }, [isWanted, setSideOpen]);

  return (
    <div className="flex min-h-0 flex-1">
      {listOpen &&
        (listDocked ? (
          <div className="flex w-60 shrink-0 flex-col border-r bg-panel">
            <ChatList />
          </div>
        ) : (
          <Dialog title={t.chats} shape="left" onClose={() => setListOpen(false)}>
            <ChatList onLeave={() => setListOpen(false)} />
          </Dialog>
        ))}
      <main className="flex min-w-0 flex-1 flex-col">
        <div className="flex shrink-0 items-center gap-1.5 p-2">
          <IconButton
            icon={PanelLeft}
            label={t.chats}
            aria-expanded={listOpen}
            onClick={() => setListOpen(!listOpen)}
          />
          <PersonaPicker
            label={t.persona}
            className="max-w-40 flex-1"
            value={chat.personaId}
            onChange={(personaId) => updateChat(chat.id, { personaId })}
          />
          <ModelPicker
            label={t.model}
            className="max-w-56 flex-1"
            value={chat.model}
            onChange={(model) => updateChat(chat.id, { model })}
          />
          <Button
            look="quiet"
            icon={FileText}
            className="ml-auto max-sm:px-2.5"
            aria-pressed={isEditing}
            onClick={isEditing ? () => setSideOpen(false) : showPersona}
          >
            <span className="max-sm:sr-only">{t.editPersona}</span>
            {hasDraft && <span aria-hidden title={draftLabel} className="size-2 rounded-full bg-warning" />}
          </Button>
        </div>
        {chat.headId ? <Transcript key={chat.id} chat={chat} /> : <Welcome chat={chat} onShowPersona={showPersona} />}
        <ChatFooter chat={chat} onShowPersona={showPersona} />
      </main>
      {sideOpen &&
        (sideDocked ? (
          <aside aria-label={panelLabel} className="flex w-[clamp(24rem,32vw,36rem)] shrink-0 flex-col border-l">
            <SidePanel chat={chat} onClose={() => setSideOpen(false)} />
          </aside>
        ) : (
          <Dialog title={panelLabel} shape="right" onClose={() => setSideOpen(false)}>
            <SidePanel chat={chat} onLeave={() => setSideOpen(false)} />
          </Dialog>
        ))}
    </div>
  );
}

export function ChatPage(): ReactNode {
  const chat = useChats(({ chats, currentId }) => chats[currentId ?? ""]);
  useEffect(() => {
    loadChats();
  }, []);
  if (chat) return <ChatScreen chat={chat} />;
  return (
    <main className="m-auto">
      <Loading />
    </main>
  );
}
