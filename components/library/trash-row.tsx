import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { useText } from "@/lib/client/locale";
import { toast, toastError } from "@/lib/client/toasts";
import { trashText } from "@/lib/client/translations/persona-trash";

interface TrashRowProps {
  name: string;
  facts: (string | false | undefined)[];
  text?: string;
  warning: string;
  /** Resolves to what the user is told. */
  onRestore(): Promise<string>;
  onPurge(): Promise<void>;
}

export function TrashRow({ name, facts, text, warning, onRestore, onPurge }: TrashRowProps): ReactNode {
  const t = useText(trashText);
  const [asking, setAsking] = useState(false);
  return (
    <li className="p-3 sm:px-4">
      <div className="flex items-center gap-1">
        <div className="mr-2 min-w-0 flex-1">
          <h3 className="truncate font-medium">{name}</h3>
          <p className="wrap-anywhere text-muted text-xs">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        <Button small aria-label={t.restoreNamed(name)} onClick={() => onRestore().then(toast, toastError)}>
          {t.restore}
        </Button>
        <IconButton small icon={Trash2} label={t.purgeNamed(name)} onClick={() => setAsking(true)} />
      </div>
      {text !== undefined && (
        <details className="text-xs">
          <summary className="w-fit py-1 text-muted">{t.showText}</summary>
          <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-panel p-2.5">{text}</pre>
        </details>
      )}
      {asking && <Confirm action={t.purge} warning={warning} onConfirm={onPurge} onClose={() => setAsking(false)} />}
    </li>
  );
}
