import { FileText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { preloadable } from "@/components/shell/lazy-part";
import { Button } from "@/components/ui/button";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { handoutText } from "@/lib/client/translations/handout";
import type { Subject } from "./gather";

const HandoutDialog = preloadable(async () => (await import("./handout-dialog")).HandoutDialog);

/** The owner's alone. A `compact` one is only its icon on a phone. */
export function HandoutButton({ compact, ...subject }: Subject & { compact?: boolean }): ReactNode {
  const t = useText(handoutText);
  const [isOpen, setOpen] = useState(false);
  if (useRole() !== "owner") return null;
  return (
    <>
      <Button icon={FileText} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className={compact ? "max-sm:sr-only" : undefined}>{t.handout}</span>
      </Button>
      {isOpen && <HandoutDialog subject={subject} onClose={() => setOpen(false)} />}
    </>
  );
}
