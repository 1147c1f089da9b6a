import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Checkbox } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import type { SyncStatus } from "@/lib/chat/sync";
import { api } from "@/lib/client/api";
import { useChats } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { getQueryClient } from "@/lib/client/queries/client";
import { useSyncStatus } from "@/lib/client/queries/sync";
import { useSyncChoice } from "@/lib/client/sync/choice";
import { shareOlderChats, useSync } from "@/lib/client/sync/run";
import { syncText } from "@/lib/client/translations/sync";
import { PhoneLink } from "./phone-link";

function SyncControls({ status }: { status: SyncStatus }): ReactNode {
  const t = useText(syncText);
  const [isOn = false, choose] = useSyncChoice(status);
  const { owed = 0, unshared, refused, fault } = useSync();
  const [isErasing, setErasing] = useState(false);
  const erase = async (): Promise<void> => {
    choose(false);
    getQueryClient().setQueryData(["sync"], await api<SyncStatus>("/api/sync", { method: "DELETE" }));
  };
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <div className="min-w-0 flex-1 basis-64">
          <Checkbox checked={isOn} onChange={(event) => choose(event.target.checked)}>
            <span className="font-medium">{t.syncThis}</span>
          </Checkbox>
          <p data-testid="sync-state" className="text-muted text-xs leading-relaxed">
            {t.holds(status.chats)} {isOn && owed > 0 && `${t.owed(owed)} `}
            {status.hasToken ? t.readersByToken : t.readersHere}
          </p>
        </div>
        <Button small look="danger" onClick={() => setErasing(true)}>
          {t.erase}
        </Button>
      </div>
      {isOn && unshared > 0 && (
        <Notice
          actions={
            <Button small onClick={shareOlderChats}>
              {t.copyThem}
            </Button>
          }
        >
          {t.askOlder(unshared)}
        </Notice>
      )}
      {isOn &&
        refused.slice(0, 5).map((id) => (
          <Notice key={id} tone="warning">
            {t.refused(useChats.getState().chats[id]?.title ?? "")}
          </Notice>
        ))}
      {isOn && fault && <Notice tone="error">{t.failed(fault.message)}</Notice>}
      {isErasing && (
        <Confirm action={t.erase} warning={t.eraseWarning} onConfirm={erase} onClose={() => setErasing(false)} />
      )}
    </>
  );
}

export function DevicesCard(): ReactNode {
  const t = useText(syncText);
  return (
    <Card title={t.title} lead={t.lead}>
      <Loaded query={useSyncStatus()}>{(status) => <SyncControls status={status} />}</Loaded>
      <PhoneLink />
    </Card>
  );
}
