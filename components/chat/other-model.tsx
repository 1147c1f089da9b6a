import { type ReactNode, useState } from "react";
import { ModelPicker } from "@/components/settings/model-picker";
import { Notice } from "@/components/ui/notice";
import type { Chat } from "@/lib/chat/types";
import { threadOf, updateChat, useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useModel, useModelOffers } from "@/lib/client/queries/models";
import { modelText } from "@/lib/client/translations/model";
import type { WireError } from "@/lib/errors";
import { isGone, replacementsIn, saysGone } from "@/lib/model/gone";

/** The chat's model picker, for a notice. Choosing sends nothing: Retry does. */
export function OtherModel({ chatId, error }: { chatId: string; error?: WireError }): ReactNode {
  const t = useText(modelText);
  const value = useChats(({ chats }) => chats[chatId]?.model);
  const usual = useModel().data?.provider;
  // The replacements belong to the connection that failed, whichever is chosen next.
  const [failed] = useState(value?.provider);
  const provider = failed ?? usual;
  return (
    <ModelPicker
      label={t.another}
      className="h-7! max-w-full text-xs!"
      value={value}
      more={provider ? replacementsIn(error).map((model) => ({ provider, model, label: model })) : []}
      onChange={(model) => updateChat(chatId, { model })}
    />
  );
}

/** Warns before anything is sent. A reply that has failed for this reason says so itself. */
export function GoneNotice({ chat }: { chat: Chat }): ReactNode {
  const t = useText(modelText);
  const isLost = isGone(chat.model, useModelOffers());
  const isTold = useChats((state) => {
    const last = threadOf(state, chat.id)[chat.headId ?? ""];
    return last?.role === "assistant" && saysGone(last.error);
  });
  // It stays while it holds the focus, or a choice would drop the keyboard's place.
  const [hasFocus, setHasFocus] = useState(false);
  if ((isTold || !isLost) && !hasFocus) return null;
  return (
    <div onFocusCapture={() => setHasFocus(true)} onBlurCapture={() => setHasFocus(false)}>
      <Notice tone={isLost ? "warning" : "success"} actions={<OtherModel chatId={chat.id} />}>
        {isLost ? t.connectionGone(chat.model?.model ?? chat.model?.provider ?? "") : t.goesOn}
      </Notice>
    </div>
  );
}
