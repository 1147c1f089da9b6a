import { usePathname } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageLink } from "@/components/ui/page-link";
import type { SyncStatus } from "@/lib/chat/sync";
import { isChatPath } from "@/lib/client/chat/address";
import { useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { useSyncStatus } from "@/lib/client/queries/sync";
import { useLocal } from "@/lib/client/storage/local";
import { useSyncChoice } from "@/lib/client/sync/choice";
import { shareOlderChats, sync, useSync } from "@/lib/client/sync/run";
import { tabKey } from "@/lib/client/tabs";
import { useRunning } from "@/lib/client/tasks";
import { toast } from "@/lib/client/toasts";
import { syncText } from "@/lib/client/translations/sync";
import { oneOf } from "@/lib/errors";

const PAUSE_MS = 200;

/** These pass by themselves. */
const isPassing = oneOf("offline", "copy_changed", "database_busy");

/** After each change here, and each time that the server has been asked for its own. */
function useSyncRuns(isOn: boolean | undefined): void {
  const { dataUpdatedAt } = useSyncStatus();
  const chats = useChats((state) => state.chats);
  const unshared = useSync((state) => state.unshared);
  const isImporting = useRunning(tabKey("import"));
  useEffect(() => {
    const timer = isImporting ? undefined : setTimeout(sync, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [isOn, isImporting, dataUpdatedAt, chats, unshared]);
}

function useNews(): void {
  const t = useText(syncText);
  const kept = useSync((state) => state.kept);
  const fault = useSync((state) => (isPassing(state.fault) ? undefined : state.fault?.message));
  useEffect(() => {
    if (kept === 0) return;
    toast(t.kept);
    useSync.setState({ kept: 0 });
  }, [kept, t]);
  const refused = useSync(({ refused: [id] }) => id && useChats.getState().chats[id]?.title);
  useEffect(() => {
    if (refused) toast(t.refused(refused));
  }, [refused, t]);
  useEffect(() => {
    if (fault) toast(t.failed(fault));
  }, [fault, t]);
}

/** Keeps this browser and the server's copy in step, and asks for the yes where one is needed. */
export function Syncing({ status }: { status: SyncStatus }): ReactNode {
  const t = useText(syncText);
  const [isOn, choose] = useSyncChoice(status);
  const [keepsOlder, keepOlder] = useLocal<boolean>("older-chats-stay");
  const unshared = useSync((state) => state.unshared);
  const own = Object.values(useChats((state) => state.chats)).filter(({ headId }) => headId).length;
  useSyncRuns(isOn);
  useNews();
  const isAsking = isOn === undefined ? own + status.chats > 0 : isOn && unshared > 0 && !keepsOlder;
  if (!isChatPath(usePathname()) || !isAsking) return null;

  const handOnFocus = (): void => document.querySelector<HTMLElement>("main button")?.focus();
  const no = (): void => {
    handOnFocus();
    if (isOn) keepOlder(true);
    else choose(false);
  };
  const yes = async (): Promise<void> => {
    handOnFocus();
    if (!keepsOlder) await shareOlderChats();
    if (!isOn) choose(true);
  };
  const answers = (
    <>
      <Button small look="primary" onClick={yes}>
        {isOn ? t.copyThem : t.yes}
      </Button>
      <Button small onClick={no}>
        {isOn ? t.leaveThem : t.no}
      </Button>
      <PageLink href="/settings#devices" className={buttonClass({ small: true, look: "quiet" })}>
        {t.more}
      </PageLink>
    </>
  );
  return (
    <Notice className="m-2 mb-0 shrink-0" actions={answers}>
      <b className="font-medium">{isOn ? t.askOlder(unshared) : t.ask}</b>{" "}
      {!isOn && `${t.exchange(keepsOlder ? own - unshared : own, status.chats)} `}
      {status.hasToken ? t.readersByToken : t.readersHere}
    </Notice>
  );
}
