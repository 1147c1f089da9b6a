import { Check, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { embeddedSettingsText } from "@/lib/client/translations/embedded-settings";
import type { EmbeddedModelInfo } from "@/lib/model/embedded/types";
import { formatSize } from "./format-size";

interface EmbeddedRowProps {
  model: EmbeddedModelInfo;
  inUse: boolean;
  disabled: boolean;
  onUse(): void;
  onDelete(): void;
}

export function EmbeddedRow({ model, inUse, disabled, onUse, onDelete }: EmbeddedRowProps): ReactNode {
  const t = useText(embeddedSettingsText);
  const common = useText(commonText);
  const [confirming, setConfirming] = useState(false);
  const about = {
    default: t.roleDefault,
    better: t.roleBetter,
    fallback: t.roleFallback,
    tiny: t.roleTiny,
    custom: model.id,
  }[model.role];
  const facts = [model.bytes && formatSize(model.bytes), model.ready && model.removable && t.downloaded];
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 py-3">
      <div className="wrap-anywhere min-w-48 flex-1">
        <p>
          <span className="mr-2 font-medium">{model.name}</span>
          <span className="text-muted text-xs">{facts.filter(Boolean).join(" · ")}</span>
        </p>
        <p className="mt-0.5 text-muted text-xs">{about}</p>
      </div>
      {inUse && model.ready ? (
        <span className="flex items-center gap-1 font-medium text-success text-xs">
          <Check aria-hidden size={14} />
          {t.inUse}
        </span>
      ) : (
        <Button small disabled={disabled} onClick={onUse}>
          {model.ready ? t.use : t.downloadAndUse}
        </Button>
      )}
      {model.removable && (model.ready || model.role === "custom") && (
        <IconButton small icon={Trash2} label={t.deleteModel(model.name)} onClick={() => setConfirming(true)} />
      )}
      {confirming && (
        <Dialog title={t.deleteModel(model.name)} onClose={() => setConfirming(false)}>
          <p>{t.deleteWarning}</p>
          <div className="flex justify-end gap-2">
            <Button data-autofocus onClick={() => setConfirming(false)}>
              {common.cancel}
            </Button>
            <Button
              look="danger"
              onClick={() => {
                setConfirming(false);
                onDelete();
              }}
            >
              {common.delete}
            </Button>
          </div>
        </Dialog>
      )}
    </li>
  );
}
