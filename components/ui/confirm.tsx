import type { ReactNode } from "react";
import { useText } from "@/lib/client/locale";
import { toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { Button } from "./button";
import { Dialog } from "./dialog";

interface ConfirmProps {
  /** Names both the dialog and its button. */
  action: string;
  warning: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
}

/** For what cannot be undone. All else gets an Undo instead. */
export function Confirm({ action, warning, onConfirm, onClose }: ConfirmProps): ReactNode {
  const t = useText(commonText);
  return (
    <Dialog title={action} onClose={onClose}>
      <p className="leading-relaxed">{warning}</p>
      <div className="flex justify-end gap-2">
        <Button data-autofocus onClick={onClose}>
          {t.cancel}
        </Button>
        <Button
          look="danger"
          className="min-w-0 shrink!"
          onClick={() => onConfirm().catch(toastError).finally(onClose)}
        >
          <span className="truncate">{action}</span>
        </Button>
      </div>
    </Dialog>
  );
}
