import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { restorePersona } from "@/lib/client/queries/personas";
import { toast, toastError } from "@/lib/client/toasts";
import { replyText } from "@/lib/client/translations/reply";
import type { WireError } from "@/lib/errors";

/** Shows only for an error that the shipped file would mend. */
export function RestoreButton({ error, onRestored }: { error?: WireError; onRestored?(): void }): ReactNode {
  const t = useText(replyText);
  const { restorable, persona } = error?.details ?? {};
  if (!restorable || typeof persona !== "string") return null;
  const restore = async (): Promise<void> => {
    await restorePersona(persona);
    toast(t.restored);
    onRestored?.();
  };
  return (
    <Button small onClick={() => restore().catch(toastError)}>
      {t.restore}
    </Button>
  );
}
