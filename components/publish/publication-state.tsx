import { type ReactNode, useEffect, useRef } from "react";
import { DiffView } from "@/components/persona/diff-view";
import { Fold } from "@/components/rules/fold";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { toWireError } from "@/lib/client/api";
import { useLocale, useText } from "@/lib/client/locale";
import { toastError } from "@/lib/client/toasts";
import { publishText } from "@/lib/client/translations/publish";
import type { PublicationView } from "@/lib/publish/types";
import { DraftNotice } from "./draft-notice";
import { Figures } from "./figures";
import { LastCheck } from "./last-check";
import type { Proposal } from "./proposal";
import { dismissLiveToast, useSetLive } from "./use-set-live";
import { formatMinute, mainRelease, rollBackTarget, useStateSentence } from "./wording";

/** What publishing again would change, a sentence each. */
function useChanges(proposal: Proposal | undefined): string[] {
  const t = useText(publishText);
  if (!proposal) return [];
  const { live, lastLive, source, model } = proposal.outlook;
  if (!live) {
    const granted = proposal.grants.map((grant) => t[grant]).join(" · ");
    const differs = lastLive !== null && lastLive.source !== source;
    return [t.wouldPublish(model), differs && t.differsFromLast, granted && t.wouldGrant(granted)].flatMap(
      (sentence) => sentence || [],
    );
  }
  return [
    live.source !== source && t.textDiffers,
    live.modelDiffers && t.modelDiffers(model),
    live.settingsDiffer && t.settingsDiffer,
    proposal.grantsDiffer && t.grantsDiffer,
  ].filter((sentence) => sentence !== false);
}

interface StateProps {
  view: PublicationView;
  proposal?: Proposal;
  /** Why there is no proposal. */
  obstacle: Error | null;
}

export function PublicationState({ view, proposal, obstacle }: StateProps): ReactNode {
  const t = useText(publishText);
  const locale = useLocale();
  const setLive = useSetLive(view);
  const changes = useChanges(proposal);
  const lead = useRef<HTMLParagraphElement>(null);
  const isOff = view.live === null;
  // A button that was pressed may have gone, and the focus with it.
  useEffect(() => {
    if (document.activeElement === document.body) lead.current?.focus();
  }, [view.live]);
  const { persona, fault } = view;
  const outlook = proposal?.outlook;
  // A release on the embedded model follows Settings, so the name that it was published with may be old.
  const model = outlook?.live?.modelDiffers === false ? outlook.model : mainRelease(view)?.model;
  const earlier = rollBackTarget(view);
  const before = (outlook?.live ?? outlook?.lastLive)?.source;
  return (
    <>
      <div>
        <p ref={lead} tabIndex={-1} aria-live="polite" className="wrap-anywhere font-medium text-[15px] outline-none">
          {useStateSentence(view, model)}
        </p>
        <Figures view={view} />
      </div>
      {persona === null && !isOff && <Notice>{t.returnsOnAir}</Notice>}
      {fault && (
        <Notice tone="error">
          {t.fault(formatMinute(fault.at, locale))} {fault.message}
        </Notice>
      )}
      {obstacle && persona !== null && (
        <Notice tone="warning">
          {t.cannotPublish} {toWireError(obstacle).code === "persona_missing" ? t.fileGone : obstacle.message}
        </Notice>
      )}
      {outlook && <DraftNotice outlook={outlook} />}
      {outlook && changes.length > 0 && (
        <Notice>
          {changes.join(" ")}
          {before !== undefined && before !== outlook.source && (
            <Fold title={t.showDiff}>
              <DiffView before={before} after={outlook.source} />
            </Fold>
          )}
          {outlook.isGuarded && outlook.live?.isGuarded === false && <p>{t.guarded}</p>}
        </Notice>
      )}
      {outlook && <LastCheck outlook={outlook} />}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {persona !== null && (
          <Button
            look={changes.length > 0 ? "primary" : "plain"}
            disabled={changes.length === 0}
            onClick={() => proposal?.publish().then(dismissLiveToast, toastError)}
          >
            {t.again}
          </Button>
        )}
        {earlier && <Button onClick={() => setLive(earlier.number)}>{t.rollBack(earlier.number)}</Button>}
        {!isOff && (
          <Button look="danger" className="ml-auto" onClick={() => setLive(null)}>
            {t.unpublish}
          </Button>
        )}
      </div>
    </>
  );
}
