import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { exportJson } from "@/lib/client/chat/transfer";
import { useText } from "@/lib/client/locale";
import { useStorageHealth } from "@/lib/client/storage/health";
import { toastError } from "@/lib/client/toasts";
import { shellText } from "@/lib/client/translations/shell";

export function StorageWarning(): ReactNode {
  const t = useText(shellText);
  if (!useStorageHealth((health) => health.refused)) return null;
  return (
    <Notice
      tone="warning"
      className="m-2"
      actions={
        <Button small onClick={() => exportJson().catch(toastError)}>
          {t.exportChats}
        </Button>
      }
    >
      {t.storageRefused}
    </Notice>
  );
}
