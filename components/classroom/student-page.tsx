import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Loaded } from "@/components/ui/loaded";
import { Card, Page } from "@/components/ui/page";
import { api } from "@/lib/client/api";
import { useDraft } from "@/lib/client/drafts";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useStudentView } from "@/lib/client/queries/classes";
import { usePersonaFile } from "@/lib/client/queries/personas";
import { joinText, studentText } from "@/lib/client/translations/classroom";
import { shellText } from "@/lib/client/translations/shell";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { ChallengeCard } from "./challenge-card";
import { DownloadPersona } from "./download-persona";

export function StudentPage(): ReactNode {
  const t = useText(studentText);
  const { privacy, siegeOpen } = useText(joinText);
  const untitled = useText(shellText).class;
  const view = useStudentView();
  const saved = usePersonaFile(DEFAULT_PERSONA, Number.POSITIVE_INFINITY).data?.source;
  const draft = useDraft(DEFAULT_PERSONA)?.source;
  const [leaving, setLeaving] = useState(false);
  const leave = (): Promise<void> => api("/api/join", { method: "DELETE" }).then(() => location.assign("/"));
  return (
    <Page title={view.data?.title ?? untitled} lead={view.data && t.you(view.data.nickname)}>
      <Loaded query={view}>
        {({ challenge, best, spent, budget, siege }) => (
          <>
            {siege && (
              <Card title={siege.title}>
                <Link href="/siege" className={`${buttonClass()} self-start`}>
                  {siegeOpen}
                </Link>
              </Card>
            )}
            {challenge && <ChallengeCard challenge={challenge} best={best} />}
            <Card title={t.persona} lead={t.own}>
              <div className="flex flex-wrap gap-2">
                <Link href="/" className={buttonClass({ look: challenge ? "plain" : "primary" })}>
                  {t.openChat}
                </Link>
                <DownloadPersona saved={saved} draft={draft} />
              </div>
            </Card>
            <Card title={t.budget} lead={t.used(formatCount(spent), formatCount(budget))}>
              <div aria-hidden className="h-2 overflow-hidden rounded-full bg-hover">
                <div className="h-full bg-accent" style={{ width: `${(100 * spent) / (budget || 1)}%` }} />
              </div>
            </Card>
          </>
        )}
      </Loaded>
      <Card title={t.seen} lead={privacy}>
        <Button className="self-start" onClick={() => setLeaving(true)}>
          {t.leave}
        </Button>
      </Card>
      {leaving && (
        <Confirm action={t.leave} warning={t.leaveWarning} onConfirm={leave} onClose={() => setLeaving(false)} />
      )}
    </Page>
  );
}
