import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { useStorageHealth } from "@/lib/client/storage/health";
import { shellText } from "@/lib/client/translations/shell";

export function StorageWarning(): ReactNode {
  const t = useText(shellText);
  if (!useStorageHealth((health) => health.refused)) return null;
  const exportAll = async (): Promise<void> => (await import("@/lib/client/chat/transfer")).exportJson();
  return (
    <Notice
      tone="warning"
      className="m-2"
      actions={
        <Button small onClick={exportAll}>
          {t.exportChats}
        </Button>
      }
    >
      {t.storageRefused}
    </Notice>
  );
}
