"use client";

import { FileText } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { ModelPicker } from "@/components/settings/model-picker";
import { preloadable } from "@/components/shell/lazy-part";
import { PageHeader, SidebarButton } from "@/components/shell/page-header";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/loaded";
import { useMinWidth } from "@/components/ui/use-media";
import type { Chat } from "@/lib/chat/types";
import { followAddress, loadChats, updateChat, useChats } from "@/lib/client/chat/store";
import { useDraft } from "@/lib/client/drafts";
import { showPanel, usePanelView } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { chatText } from "@/lib/client/translations/chat";
import { replyText } from "@/lib/client/translations/reply";
import { stripText } from "@/lib/client/translations/request-strip";
import { ChatFooter } from "./chat-footer";
import { Welcome } from "./welcome";

// A new chat has no use for it, and it arrives while the first question is on its way.
const Transcript = preloadable(async () => (await import("./transcript")).Transcript);
const SidePanel = preloadable(async () => (await import("./side-panel")).SidePanel);
const MissingChat = preloadable(async () => (await import("./missing-chat")).MissingChat);

const ROOM_FOR_THE_PANEL = 900;

/** Docked, the panel is open until it is closed, and remembers. As a sheet it covers the chat, so it starts closed. */
function usePanel(docked: boolean): [boolean, (open: boolean) => void] {
  const [remembered = true, remember] = useLocal<boolean>("panel:side");
  const sheet = useState(false);
  return docked ? [remembered, remember] : sheet;
}

function ChatScreen({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const { draft: draftLabel } = useText(replyText);
  const hasDraft = useDraft(chat.personaId) !== undefined;
  const sideDocked = useMinWidth(ROOM_FOR_THE_PANEL, false);
  const [sideOpen, setSideOpen] = usePanel(sideDocked);
  const { panel: panelLabel, hide } = useText(stripText);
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
      <main className="group/chat flex min-w-0 flex-1 flex-col">
        <div className="flex h-12 shrink-0 items-center gap-0.5 px-1.5 max-md:border-b md:px-2">
          <SidebarButton />
          <PersonaPicker
            withPublished
            borderless
            label={t.persona}
            className="max-w-[min(14rem,40%)] shrink-0"
            value={chat.personaId}
            onChange={(personaId) => updateChat(chat.id, { personaId })}
          />
          <ModelPicker
            borderless
            label={t.model}
            className="max-w-72"
            value={chat.model}
            onChange={(model) => updateChat(chat.id, { model })}
          />
          <Button
            look="quiet"
            icon={FileText}
            className="ml-auto px-2.5!"
            data-tip={isEditing ? hide : undefined}
            aria-pressed={isEditing}
            onClick={isEditing ? () => setSideOpen(false) : showPersona}
          >
            <span className={isEditing ? "sr-only" : "max-sm:sr-only"}>{t.editPersona}</span>
            {hasDraft && <span aria-hidden data-tip={draftLabel} className="size-2 rounded-full bg-warning" />}
          </Button>
        </div>
        <div className="flex min-h-0 flex-1 flex-col">
          {chat.headId ? <Transcript key={chat.id} chat={chat} /> : <Welcome chat={chat} onShowPersona={showPersona} />}
        </div>
        <ChatFooter chat={chat} onShowPersona={showPersona} />
      </main>
      {sideOpen &&
        (sideDocked ? (
          <aside
            aria-label={panelLabel}
            className="isolate flex w-[clamp(25.5rem,32vw,36rem)] shrink-0 flex-col border-l"
          >
            <SidePanel chat={chat} onClose={() => setSideOpen(false)} />
          </aside>
        ) : (
          <Dialog bare title={panelLabel} shape="right" onClose={() => setSideOpen(false)}>
            <SidePanel chat={chat} onLeave={() => setSideOpen(false)} />
          </Dialog>
        ))}
    </div>
  );
}

export function ChatPage(): ReactNode {
  const chat = useChats(({ chats, currentId }) => chats[currentId ?? ""]);
  const missingId = useChats((state) => state.missingId);
  useEffect(() => {
    // Coming from another page, the chats are loaded, and the address is still to be followed or written.
    void (useChats.getState().currentId ? followAddress() : loadChats());
  }, []);
  if (missingId) return <MissingChat id={missingId} />;
  if (chat) return <ChatScreen chat={chat} />;
  return (
    <>
      <PageHeader />
      <main className="m-auto">
        <Loading />
      </main>
    </>
  );
}
