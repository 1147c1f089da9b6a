import { Brain } from "lucide-react";
import type { ReactNode } from "react";
import type { Chat } from "@/lib/chat/types";
import { threadOf, updateChat, useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { chatText } from "@/lib/client/translations/chat";
import { EFFORTS } from "@/lib/model/types";

/** How hard the model thinks in this chat. A model whose name does not tell gets the control once it has thought. */
export function ThinkingControl({ chat }: { chat: Chat }): ReactNode {
  const t = useText(chatText);
  const thinks = useNextRequest(chat).data?.thinks;
  const hasThought = useChats((state) => {
    const last = threadOf(state, chat.id)[chat.headId ?? ""];
    return last?.role === "assistant" && Boolean(last.reasoning);
  });
  const { effort } = chat;
  if (!thinks && !hasThought && !effort) return null;
  const names = { ...t, none: thinks === "always" ? t.thinkingLeast : t.none };
  // The browser's own list lies unseen over the icon, and brings its keyboard and a phone's picker with it.
  return (
    <span
      data-tip={t.thinking}
      className={`relative flex h-9 min-w-9 shrink-0 items-center justify-center gap-1 rounded-lg px-2 font-medium text-xs outline-accent hover:bg-hover has-focus-visible:outline-2 ${effort && effort !== "none" ? "text-accent" : "text-muted hover:text-ink"}`}
    >
      <Brain aria-hidden size={17} />
      {effort && <span aria-hidden>{names[effort]}</span>}
      <select
        aria-label={t.thinking}
        value={effort ?? ""}
        onChange={(event) => updateChat(chat.id, { effort: EFFORTS.find((one) => one === event.target.value) })}
        className="absolute inset-0 size-full cursor-pointer bg-raised text-base text-ink opacity-0 sm:text-sm"
      >
        <option value="">{t.thinkingAuto}</option>
        {EFFORTS.map((one) => (
          <option key={one} value={one}>
            {names[one]}
          </option>
        ))}
      </select>
    </span>
  );
}
