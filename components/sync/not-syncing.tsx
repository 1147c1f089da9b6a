import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { SyncStatus } from "@/lib/chat/sync";
import { useText } from "@/lib/client/locale";
import { useSyncStatus } from "@/lib/client/queries/sync";
import { useSyncChoice } from "@/lib/client/sync/choice";
import { syncText } from "@/lib/client/translations/sync";

function Offer({ status }: { status: SyncStatus }): ReactNode {
  const t = useText(syncText);
  const [isOn, choose] = useSyncChoice(status);
  if (isOn !== false) return null;
  const action = (
    <Button small onClick={() => choose(true)}>
      {t.syncThis}
    </Button>
  );
  return (
    <Notice className="text-left" actions={action}>
      {t.isOff} {status.hasToken ? t.readersByToken : t.readersHere}
    </Notice>
  );
}

/** Says why nothing will arrive, in a browser that has said no. */
export function NotSyncing(): ReactNode {
  const { data } = useSyncStatus();
  return data && <Offer status={data} />;
}
