import { type ReactNode, type Ref, useState } from "react";
import type { Question } from "@/lib/chat/types";
import { hold } from "@/lib/client/attachments/held";
import type { Take } from "@/lib/client/attachments/outgoing";
import { useChats } from "@/lib/client/chat/store";
import { Tray } from "./tray";
import { usePlan } from "./use-plan";
import { useTake } from "./use-take";

/** The attachments of a question that is being edited. The old question keeps its own. */
export function EditTray({ ref, question, text }: { ref: Ref<Take>; question: Question; text: string }): ReactNode {
  const [items, setItems] = useState(() => question.attachments?.map((one) => hold(one)) ?? []);
  const chat = useChats(({ chats }) => chats[question.chatId]);
  const plan = usePlan(items, text, [{ persona: chat?.personaId, model: chat?.model }]);
  useTake(ref, plan);
  return (
    <Tray
      items={items}
      plan={plan}
      hasQuestion={text.trim() !== ""}
      onChange={setItems}
      onRemove={({ item }) => setItems(items.filter((other) => other !== item))}
    />
  );
}
