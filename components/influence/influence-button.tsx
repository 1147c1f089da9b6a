import { Highlighter } from "lucide-react";
import { type ReactNode, Suspense, useState } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/loaded";
import type { RequestEvent } from "@/lib/agent/events";
import type { Reply } from "@/lib/chat/reply";
import { useRole } from "@/lib/client/actor";
import { useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";

const InfluenceView = lazyPart(async () => (await import("./influence-view")).InfluenceView);

export function InfluenceButton({
  reply,
  loadRequests,
}: {
  reply: Reply;
  loadRequests(): Promise<RequestEvent[]>;
}): ReactNode {
  const t = useText(replyText);
  const [open, setOpen] = useState(false);
  if (useRole() !== "owner" || !reply.content.trim() || reply.outcome === "streaming") return null;
  return (
    <>
      <IconButton small icon={Highlighter} label={t.influence} onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={t.influence} shape="wide" onClose={() => setOpen(false)}>
          <Suspense fallback={<Loading />}>
            <InfluenceView reply={reply.content} loadRequests={loadRequests} />
          </Suspense>
        </Dialog>
      )}
    </>
  );
}
