import { type ReactNode, useEffect } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { offline } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useStorageHealth } from "@/lib/client/storage/health";
import { toastError } from "@/lib/client/toasts";
import { shellText } from "@/lib/client/translations/shell";

const loadTransfer = () => import("@/lib/client/chat/transfer").catch(() => Promise.reject(offline()));

export function StorageWarning(): ReactNode {
  const t = useText(shellText);
  const refused = useStorageHealth((health) => health.refused);
  useEffect(() => {
    // Now, since the server may be gone by the time of the press.
    if (refused) loadTransfer().catch(() => undefined);
  }, [refused]);
  if (!refused) return null;
  return (
    <Notice
      tone="warning"
      className="m-2"
      actions={
        <Button
          small
          onClick={() =>
            loadTransfer()
              .then(({ exportJson }) => exportJson())
              .catch(toastError)
          }
        >
          {t.exportChats}
        </Button>
      }
    >
      {t.storageRefused}
    </Notice>
  );
}
