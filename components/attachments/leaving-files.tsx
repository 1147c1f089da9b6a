import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type Exchange, unsentRounds } from "@/lib/chat/history";
import type { Chat } from "@/lib/chat/types";
import { attachAgain } from "@/lib/client/attachments/add";
import { useOutgoing } from "@/lib/client/attachments/outgoing";
import { composerKey } from "@/lib/client/chat/unsent";
import { useLocale, useText } from "@/lib/client/locale";
import { useNextRequest } from "@/lib/client/queries/preview";
import { toastError } from "@/lib/client/toasts";
import { attachmentText } from "@/lib/client/translations/attachments";

interface LeavingProps {
  chat: Chat;
  exchanges: readonly Exchange[];
  /** The questions that the last request left out already. */
  unsent: ReadonlySet<string>;
}

/** People take a file that they have attached to be known for good, so this says beforehand when it no longer is. */
export function LeavingFiles({ chat, exchanges, unsent }: LeavingProps): ReactNode {
  const t = useText(attachmentText);
  const locale = useLocale();
  const next = useNextRequest(chat);
  const outgoing = useOutgoing((all) => all[composerKey(chat)]);
  const dropped = unsentRounds(exchanges, next.data?.dropped ?? 0);
  const staying = [
    ...exchanges.flatMap(({ question }) => (dropped.has(question.id) ? [] : (question.attachments ?? []))),
    ...(outgoing ?? []),
  ];
  const leaving = exchanges
    .flatMap(({ question: { id, attachments = [] } }) => (dropped.has(id) && !unsent.has(id) ? attachments : []))
    .filter((one) => (one.kind === "text" || !one.leftOut) && !staying.some(({ name }) => name === one.name));
  if (leaving.length === 0) return null;
  const again = async (): Promise<void> => {
    for (const one of leaving) await attachAgain(composerKey(chat), one);
  };
  const action = (
    <Button small onClick={() => again().catch(toastError)}>
      {t.attachAgain}
    </Button>
  );
  return (
    <Notice actions={action}>
      {t.leaving(new Intl.ListFormat(locale).format(new Set(leaving.map(({ name }) => name))))}
    </Notice>
  );
}
