import { Plus } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { useModel } from "@/lib/client/queries/models";
import { settingsText } from "@/lib/client/translations/settings";
import type { SettingsView } from "@/lib/model/settings-form";
import { ConnectionForm } from "./connection-form";
import { EnvironmentRow, SavedRow } from "./connection-row";

export function ConnectionsCard({ settings }: { settings: SettingsView }): ReactNode {
  const t = useText(settingsText);
  const { connections, environment } = settings;
  const inUse = useModel().data?.provider;
  const canUse = environment.length === 0;
  // Someone with nothing saved has come here to add a connection.
  const [adding, setAdding] = useState<"at first" | "asked" | null>(connections.length === 0 ? "at first" : null);
  const [isSaved, setSaved] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);
  // A removed row takes the focus with it.
  const count = useRef(connections.length);
  useEffect(() => {
    if (connections.length < count.current && document.activeElement === document.body) addButton.current?.focus();
    count.current = connections.length;
  }, [connections.length]);
  return (
    <Card title={t.providerTitle} lead={t.providerLead}>
      {connections.length + environment.length > 0 && (
        <ul className="-mt-2 divide-y">
          {environment.map((connection) => (
            <EnvironmentRow key={connection.provider} connection={connection} inUse={connection.provider === inUse} />
          ))}
          {connections.map((connection) => (
            <SavedRow
              key={connection.provider}
              connection={connection}
              inUse={connection.requestId === inUse}
              canUse={canUse}
              onSaved={setSaved}
            />
          ))}
        </ul>
      )}
      {isSaved && <Notice tone="success">{t.savedConnection}</Notice>}
      {adding ? (
        <ConnectionForm
          canUse={canUse}
          wasAskedFor={adding === "asked"}
          onClose={(saved) => {
            flushSync(() => setAdding(null));
            setSaved(saved);
            addButton.current?.focus();
          }}
        />
      ) : (
        <Button
          ref={addButton}
          icon={Plus}
          className="self-start"
          onClick={() => {
            setAdding("asked");
            setSaved(false);
          }}
        >
          {t.add}
        </Button>
      )}
    </Card>
  );
}
