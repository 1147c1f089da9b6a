import { Globe } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { publishEntryText } from "@/lib/client/translations/publish-entry";
import { PublishDialog } from "./late";

/** `isCompact` leaves only the icon, where the row is full. */
export function PublishButton({ persona, isCompact }: { persona: string; isCompact: boolean }): ReactNode {
  const t = useText(publishEntryText);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        small
        look="quiet"
        icon={Globe}
        aria-label={t.publishing}
        data-tip={isCompact ? t.publishing : undefined}
        aria-haspopup="dialog"
        className="px-1.5!"
        onClick={() => setOpen(true)}
      >
        {!isCompact && t.publishing}
      </Button>
      {isOpen && <PublishDialog subject={{ persona }} onClose={() => setOpen(false)} />}
    </>
  );
}
