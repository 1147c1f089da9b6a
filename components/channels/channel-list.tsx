import type { ReactNode } from "react";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { useChannels } from "@/lib/client/queries/channels";
import { channelsText } from "@/lib/client/translations/channels";
import { ChannelRow } from "./channel-row";

/** Without a publication, every channel. */
export function ChannelList({ publication, empty }: { publication?: string; empty?: ReactNode }): ReactNode {
  const t = useText(channelsText);
  const query = useChannels(publication);
  return (
    <Loaded query={query}>
      {(channels) =>
        channels.length === 0 ? (
          empty
        ) : (
          <>
            {query.error && <Notice tone="warning">{t.stale}</Notice>}
            <ul aria-label={t.title} className="divide-y">
              {channels.map((channel) => (
                <ChannelRow key={channel.id} channel={channel} namesPersona={!publication} />
              ))}
            </ul>
          </>
        )
      }
    </Loaded>
  );
}
