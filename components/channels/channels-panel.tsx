import { Plus } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { CHANNEL_KINDS, type ChannelKind } from "@/lib/channels/types";
import { useText } from "@/lib/client/locale";
import { addChannel } from "@/lib/client/queries/channels";
import { channelsText } from "@/lib/client/translations/channels";
import { ChannelList } from "./channel-list";
import { SecretForm } from "./secret-form";

/** One publication's channels. It holds forms, so it cannot stand inside one. */
export function ChannelsPanel({ publication }: { publication: string }): ReactNode {
  const t = useText(channelsText);
  const [adding, setAdding] = useState<ChannelKind | null>(null);
  const opener = useRef<HTMLButtonElement>(null);
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <p className="text-muted leading-relaxed">{t.panelLead}</p>
      <ChannelList publication={publication} />
      <div className="flex flex-wrap gap-2">
        {CHANNEL_KINDS.map((kind) => (
          <Button
            key={kind}
            icon={Plus}
            aria-expanded={adding === kind}
            onClick={({ currentTarget }) => {
              opener.current = currentTarget;
              setAdding(kind);
            }}
          >
            {t[`${kind}Add`]}
          </Button>
        ))}
      </div>
      {adding && (
        <SecretForm
          isNew
          key={adding}
          kind={adding}
          onSave={(typed) => addChannel(publication, { kind: adding, ...typed })}
          onClose={() => {
            setAdding(null);
            opener.current?.focus();
          }}
        />
      )}
    </div>
  );
}
