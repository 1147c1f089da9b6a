import type { ReactNode } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { useChats } from "@/lib/client/chat/store";
import { useSyncStatus } from "@/lib/client/queries/sync";

const Syncing = preloadable(
  async () => (await import("./syncing")).Syncing,
  () => null,
);

/** Sync's code is fetched only once either side has a chat. */
export function SyncGate(): ReactNode {
  const { data, errorUpdatedAt } = useSyncStatus();
  const chats = useChats((state) => state.chats);
  const isWanted = data && (data.seq > 0 || Object.values(chats).some(({ headId }) => headId));
  // A download that failed with the server is tried again once it is back.
  return isWanted && <Syncing key={errorUpdatedAt} status={data} />;
}
