import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { channelsText } from "@/lib/client/translations/channels";
import { ChannelList } from "./channel-list";

export function ChannelsCard(): ReactNode {
  const t = useText(channelsText);
  return (
    <Card title={t.title} lead={t.lead}>
      <ChannelList empty={<p className="text-muted">{t.noneAnywhere}</p>} />
    </Card>
  );
}
