import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { useClearPromptCache } from "@/lib/client/queries/embedded";
import { embeddedSettingsText } from "@/lib/client/translations/embedded-settings";
import type { EmbeddedState } from "@/lib/model/embedded/types";
import { formatSize } from "./format-size";

export function PromptCacheRow({ bytes, maxBytes }: EmbeddedState["promptCache"]): ReactNode {
  const t = useText(embeddedSettingsText);
  const clear = useClearPromptCache();
  if (maxBytes === 0) return null;
  return (
    <>
      <div className="flex items-center gap-3 border-t pt-4">
        <div className="min-w-0 flex-1">
          <p>
            <span className="mr-2 font-medium">{t.promptCache}</span>
            <span role="status" className="text-muted text-xs">
              {t.cacheSize(formatSize(bytes), formatSize(maxBytes))}
            </span>
          </p>
          <p className="mt-0.5 text-muted text-xs">{t.cacheHint}</p>
        </div>
        <Button small onClick={() => clear.mutate()}>
          {t.clearCache}
        </Button>
      </div>
      {clear.error && <Notice tone="error">{clear.error.message}</Notice>}
    </>
  );
}
