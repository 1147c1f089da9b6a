import { Check, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { useText } from "@/lib/client/locale";
import { useChangeSettings, useForgetProvider } from "@/lib/client/queries/models";
import { toastError } from "@/lib/client/toasts";
import { settingsText } from "@/lib/client/translations/settings";
import { findPreset } from "@/lib/model/presets";
import type { ShownConnection, ShownVariables } from "@/lib/model/settings-form";
import { ConnectionForm } from "./connection-form";

interface SummaryProps {
  name: string;
  id: string;
  facts: string[];
  inUse: boolean;
  children?: ReactNode;
}

function Summary({ name, id, facts, inUse, children }: SummaryProps): ReactNode {
  const t = useText(settingsText);
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-2">
      <div className="wrap-anywhere min-w-40 flex-1">
        <p>
          <span className="mr-2 font-medium">{name}</span>
          <span className="inline-block text-muted text-xs">{t.connectionId(id)}</span>
        </p>
        {facts.map((fact) => (
          <p key={fact} className="mt-0.5 line-clamp-2 text-muted text-xs">
            {fact}
          </p>
        ))}
      </div>
      {inUse && (
        <span className="flex items-center gap-1 font-medium text-success text-xs">
          <Check aria-hidden size={14} />
          {t.inUse}
        </span>
      )}
      {children}
    </div>
  );
}

export function EnvironmentRow({ connection, inUse }: { connection: ShownVariables; inUse: boolean }): ReactNode {
  const t = useText(settingsText);
  const { name, provider, baseUrl, variables } = connection;
  return (
    <li className="py-3">
      <Summary name={name} id={provider} facts={[baseUrl, t.setBy(variables.join(" · "))]} inUse={inUse} />
    </li>
  );
}

interface SavedRowProps {
  connection: ShownConnection;
  inUse: boolean;
  /** False while the environment chooses the model. */
  canUse: boolean;
  onSaved(isSaved: boolean): void;
}

export function SavedRow({ connection, inUse, canUse, onSaved }: SavedRowProps): ReactNode {
  const t = useText(settingsText);
  const { provider, requestId, name, server, baseUrl, model, models } = connection;
  const [doing, setDoing] = useState<"edit" | "remove" | null>(null);
  const editButton = useRef<HTMLButtonElement>(null);
  const change = useChangeSettings();
  const forget = useForgetProvider();
  const named = [model || (models.length > 0 && findPreset(server)?.model), ...models.map(({ id }) => id)];
  const begin = (what: typeof doing) => {
    onSaved(false);
    setDoing(what);
  };
  return (
    <li className="flex flex-col gap-3 py-3">
      <Summary
        name={name}
        id={requestId}
        facts={[baseUrl, named.filter(Boolean).join(" · ") || t.allModels]}
        inUse={inUse}
      >
        {canUse && !inUse && (
          <Button
            small
            aria-label={t.useNamed(name)}
            onClick={() => {
              change.mutate({ active: provider }, { onError: toastError });
              // This button is about to go.
              editButton.current?.focus();
            }}
          >
            {t.use}
          </Button>
        )}
        <IconButton
          small
          ref={editButton}
          icon={Pencil}
          label={t.edit(name)}
          aria-expanded={doing === "edit"}
          onClick={() => begin("edit")}
        />
        <IconButton
          small
          icon={Trash2}
          label={t.remove(name)}
          disabled={doing === "edit"}
          onClick={() => begin("remove")}
        />
      </Summary>
      {doing === "edit" && (
        <ConnectionForm
          saved={connection}
          canUse={canUse && !inUse}
          wasAskedFor
          onClose={(isSaved) => {
            setDoing(null);
            onSaved(isSaved);
            editButton.current?.focus();
          }}
        />
      )}
      {doing === "remove" && (
        <Confirm
          action={t.remove(name)}
          warning={t.removeWarning}
          onConfirm={() => forget.mutateAsync(provider)}
          onClose={() => setDoing(null)}
        />
      )}
    </li>
  );
}
