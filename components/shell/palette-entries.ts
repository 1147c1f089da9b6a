import {
  Braces,
  Cpu,
  Download,
  Drama,
  FileText,
  Footprints,
  Globe,
  Keyboard,
  Languages,
  type LucideIcon,
  MessageSquare,
  Pin,
  SquarePen,
} from "lucide-react";
import { useEffect } from "react";
import { saveHtml, togglePin } from "@/components/chat/chat-actions";
import type { Chat } from "@/lib/chat/types";
import { useRole } from "@/lib/client/actor";
import { THEMES } from "@/lib/client/appearance";
import { isListed, lastPersona, loadChats, newChat, openChat, updateChat, useChats } from "@/lib/client/chat/store";
import { exportJson, exportMarkdown } from "@/lib/client/chat/transfer";
import { setGuide } from "@/lib/client/guide";
import { showPanel } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { useModelOffers } from "@/lib/client/queries/models";
import { usePersonas } from "@/lib/client/queries/personas";
import { chatText } from "@/lib/client/translations/chat";
import { chatListText } from "@/lib/client/translations/chat-list";
import { guideText } from "@/lib/client/translations/guide";
import { paletteText, PALETTE_WORDS as WORDS } from "@/lib/client/translations/palette";
import { publishEntryText } from "@/lib/client/translations/publish-entry";
import { shellText } from "@/lib/client/translations/shell";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { THEME_ICONS } from "./corner";
import { pagesFor } from "./pages";
import { useShell } from "./shell-context";
import { PAGE_ICONS } from "./sidebar-links";

export interface Entry {
  kind: "action" | "page" | "model" | "persona" | "chat";
  icon: LucideIcon;
  label: string;
  /** Further words that find it. */
  words?: string;
  run(): unknown;
}

function action(icon: LucideIcon, label: string, words: string, run: () => unknown): Entry {
  return { kind: "action", icon, label, words, run };
}

function changeCurrent(change: Partial<Chat>): void {
  updateChat(useChats.getState().currentId ?? "", change);
}

function showGuide(): void {
  newChat({ personaId: lastPersona() ?? DEFAULT_PERSONA });
  setGuide({ open: true });
}

function useChatActions(chats: readonly Chat[]): Entry[] {
  const t = useText(paletteText);
  const list = useText(chatListText);
  const { exportChats } = useText(shellText);
  const { you, assistant } = useText(chatText);
  const currentId = useChats((state) => state.currentId);
  const chat = chats.find(({ id }) => id === currentId);
  const all = chats.length > 0 ? [action(Download, exportChats, WORDS.exportAll, () => exportJson())] : [];
  if (!chat) return all;
  return [
    action(Download, t.exportMarkdown, WORDS.exportOne, () => exportMarkdown(chat, { user: you, assistant })),
    action(Download, t.exportJson, WORDS.exportOne, () => exportJson(chat)),
    action(Download, list.saveHtml, WORDS.exportOne, () => saveHtml(chat)),
    action(Pin, chat.pinned ? list.unpin : list.pin, WORDS.pin, () => togglePin(chat)),
    ...all,
  ];
}

export function useEntries(): Entry[] {
  const t = useText(paletteText);
  const shell = useText(shellText);
  const { editPersona } = useText(chatText);
  const { setTheme, switchLanguage, show } = useShell();
  const guide = useText(guideText);
  const { publishedPersonas } = useText(publishEntryText);
  const role = useRole() ?? "student";
  const go = useGo();
  const personas = usePersonas().data ?? [];
  const models = useModelOffers()?.choices ?? [];
  const chats = Object.values(useChats((state) => state.chats))
    .filter(isListed)
    .sort((a, b) => b.updatedAt - a.updatedAt);
  useEffect(() => void loadChats(), []);
  const inChat = (work: () => unknown) => async (): Promise<void> => {
    await loadChats();
    await work();
    go("/");
  };
  const chatWith = (personaId: string): void => {
    newChat();
    changeCurrent({ personaId });
  };
  const inChatAction = (icon: LucideIcon, label: string, words: string, work: () => unknown): Entry =>
    action(icon, label, words, inChat(work));
  const published: Entry = {
    kind: "page",
    icon: Globe,
    label: publishedPersonas,
    words: "publish visitors widget keys channels 发布 访客 挂件 密钥 渠道",
    run: () => go("/personas/published"),
  };
  return [
    inChatAction(SquarePen, shell.newChat, WORDS.newChat, () => newChat()),
    inChatAction(FileText, editPersona, WORDS.edit, () => showPanel("persona")),
    inChatAction(Braces, t.inspect, WORDS.inspect, () => showPanel("request")),
    ...(role === "owner" ? [inChatAction(Footprints, guide.show, WORDS.guide, showGuide)] : []),
    ...pagesFor(role).map(({ href, name }): Entry => {
      const icon = name === "chat" ? MessageSquare : PAGE_ICONS[name];
      return { kind: "page", icon, label: shell[name], words: WORDS[name], run: () => go(href) };
    }),
    ...(role === "owner" ? [published] : []),
    ...THEMES.map((theme) => action(THEME_ICONS[theme], shell[theme], WORDS[theme], () => setTheme(theme))),
    action(Languages, shell.otherLanguage, WORDS.language, switchLanguage),
    ...useChatActions(chats),
    action(Keyboard, t.shortcuts, WORDS.shortcuts, () => show("shortcuts")),
    ...personas.map(
      ({ id, name }): Entry => ({ kind: "persona", icon: Drama, label: name, run: inChat(() => chatWith(id)) }),
    ),
    ...chats.map(
      ({ id, title }): Entry => ({ kind: "chat", icon: MessageSquare, label: title, run: inChat(() => openChat(id)) }),
    ),
    ...models.map(({ provider, model, label }): Entry => {
      const run = inChat(() => changeCurrent({ model: { provider, model } }));
      return { kind: "model", icon: Cpu, label, words: WORDS.model, run };
    }),
  ];
}
