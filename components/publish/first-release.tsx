import { useMutation } from "@tanstack/react-query";
import { Coins, Network } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { publishText } from "@/lib/client/translations/publish";
import { publishEntryText } from "@/lib/client/translations/publish-entry";
import { DEFAULT_SETTINGS } from "@/lib/publish/types";
import { DraftNotice } from "./draft-notice";
import { Fact } from "./fact";
import { LastCheck } from "./last-check";
import { PromptFacts } from "./prompt-facts";
import type { Proposal } from "./proposal";

export function FirstRelease({ proposal, onClose }: { proposal: Proposal; onClose(): void }): ReactNode {
  const t = useText(publishText);
  const { publish } = useText(publishEntryText);
  const { cancel } = useText(commonText);
  const publishing = useMutation({ mutationFn: proposal.publish });
  const { outlook } = proposal;
  const { dailyTokens, callsPerMinute, replyTokens } = DEFAULT_SETTINGS.limits;
  return (
    <>
      <div>
        <p className="wrap-anywhere font-medium text-[15px] leading-relaxed">
          {t.willPublish(outlook.name, outlook.model)}
        </p>
        <p className="text-muted leading-relaxed">{t.frozen}</p>
      </div>
      <DraftNotice outlook={outlook} />
      <div className="flex flex-col gap-2.5">
        <LastCheck outlook={outlook} />
        <Fact icon={Coins}>{t.budget(formatCount(dailyTokens), callsPerMinute, formatCount(replyTokens))}</Fact>
        <PromptFacts proposal={proposal} />
        <Fact icon={Network}>
          {outlook.openAt ? t.isOpenAt : t.staysClosed}{" "}
          <code className="wrap-anywhere font-mono text-[13px]">{outlook.openAt ?? "--host 0.0.0.0"}</code>
        </Fact>
      </div>
      <div className="sticky -bottom-4 -m-4 mt-0 flex flex-wrap justify-end gap-2 border-t bg-ground p-3">
        {publishing.error && (
          <Notice tone="error" className="w-full">
            {publishing.error.message}
          </Notice>
        )}
        <Button onClick={onClose}>{cancel}</Button>
        <Button look="primary" disabled={publishing.isPending} onClick={() => publishing.mutate()}>
          {publish}
        </Button>
      </div>
    </>
  );
}
