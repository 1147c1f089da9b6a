import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { RichText } from "@/components/reply/rich-text";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Loaded } from "@/components/ui/loaded";
import { Card } from "@/components/ui/page";
import type { Chat } from "@/lib/chat/types";
import type { OwnSeat } from "@/lib/classroom/types";
import { languageTag } from "@/lib/client/appearance";
import { download } from "@/lib/client/download";
import { useLocale, useText } from "@/lib/client/locale";
import { draftOf } from "@/lib/client/seats/kept";
import { archiveOf, branchOf, chatsOf, eraseSeat } from "@/lib/client/seats/kept-chats";
import { toastError } from "@/lib/client/toasts";
import { seatText } from "@/lib/client/translations/seats";
import { DownloadPersona } from "./download-persona";

const PLAIN = "wrap-anywhere whitespace-pre-wrap leading-relaxed";

/** Draws its content only while it is open. */
function Fold({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      className="group/fold rounded-xl border"
      onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}
    >
      <summary className="flex cursor-pointer list-none items-center gap-2 rounded-xl px-3 py-2.5 font-medium">
        <ChevronRight aria-hidden size={15} className="shrink-0 text-muted group-open/fold:rotate-90" />
        <span className="truncate">{title}</span>
      </summary>
      {isOpen && <div className="flex flex-col gap-3 border-t p-3">{children}</div>}
    </details>
  );
}

function Branch({ seat, chat }: { seat: OwnSeat; chat: Chat }): ReactNode {
  const t = useText(seatText);
  const query = useQuery({ queryKey: ["kept", seat.student, chat.id], queryFn: () => branchOf(seat, chat), gcTime: 0 });
  return (
    <Loaded query={query}>
      {(messages) =>
        messages.map((message) => (
          <div key={message.id} className="min-w-0">
            <p className="mb-1 font-medium text-muted text-xs">{message.role === "user" ? t.you : t.reply}</p>
            {message.role === "user" ? (
              <p dir="auto" className={PLAIN}>
                {[message.content, ...(message.attachments ?? []).map(({ name }) => `[${name}]`)].join("\n")}
              </p>
            ) : (
              <RichText asCode text={message.content || t.noReply} />
            )}
          </div>
        ))
      }
    </Loaded>
  );
}

/** What a browser holds of a class that it is no longer in. It needs nothing of the server. */
export function FormerSeat({ seat }: { seat: OwnSeat }): ReactNode {
  const t = useText(seatText);
  const day = new Date(seat.joinedAt).toLocaleDateString(languageTag(useLocale()), { dateStyle: "medium" });
  const chats = useQuery({ queryKey: ["kept", seat.student], queryFn: () => chatsOf(seat), gcTime: 0 });
  const [erasing, setErasing] = useState(false);
  const draft = draftOf(seat);
  const exportChats = (): Promise<void> =>
    archiveOf(seat).then((archive) => download("soulscope-chats.json", archive, "application/json"), toastError);
  return (
    <Card title={seat.title} lead={t.was(seat.nickname, day)}>
      <div className="flex flex-col gap-2">
        {[[t.persona, seat.source] as const, [t.draft, draft] as const].map(
          ([title, text]) =>
            text !== undefined && (
              <Fold key={title} title={title}>
                <p dir="auto" className={`${PLAIN} font-mono text-[13px]`}>
                  {text}
                </p>
              </Fold>
            ),
        )}
        <h3 className="mt-2 font-medium text-muted text-xs">{t.chats}</h3>
        <Loaded query={chats}>
          {(list) =>
            list.length === 0 ? (
              <p className="text-muted">{t.noChats}</p>
            ) : (
              list.map((chat) => (
                <Fold key={chat.id} title={chat.title}>
                  <Branch seat={seat} chat={chat} />
                </Fold>
              ))
            )
          }
        </Loaded>
      </div>
      <div className="flex flex-wrap gap-2">
        <DownloadPersona saved={seat.source} draft={draft} />
        {Boolean(chats.data?.length) && (
          <Button icon={Download} onClick={exportChats}>
            {t.exportChats}
          </Button>
        )}
        <Button look="danger" icon={Trash2} onClick={() => setErasing(true)}>
          {t.erase}
        </Button>
      </div>
      {erasing && (
        <Confirm
          action={t.erase}
          warning={t.eraseWarning}
          onConfirm={() => eraseSeat(seat)}
          onClose={() => setErasing(false)}
        />
      )}
    </Card>
  );
}
