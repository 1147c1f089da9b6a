import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { publishPersona, type Subject, useOutlook, usePublication } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import { publishEntryText } from "@/lib/client/translations/publish-entry";
import { GRANTS, type Grant } from "@/lib/publish/types";
import { FirstRelease } from "./first-release";
import type { Proposal } from "./proposal";
import { PublicationState } from "./publication-state";
import { PublicationTabs } from "./publication-tabs";
import { mainRelease, useNameOf } from "./wording";

export function PublishDialog({ subject, onClose }: { subject: Subject; onClose(): void }): ReactNode {
  const t = useText(publishText);
  const entry = useText(publishEntryText);
  const publication = usePublication(subject);
  const view = publication.data;
  const [ticked, setTicked] = useState<Grant[]>();
  const released = (view && mainRelease(view)?.grants) ?? [];
  const wanted = ticked ?? released;
  const query = useOutlook(view ? view.persona : "persona" in subject ? subject.persona : null, wanted);
  // What it said before the file broke or went is no longer true.
  const outlook = query.error || view?.persona === null ? undefined : query.data;
  const grants = GRANTS.filter((grant) => wanted.includes(grant) && outlook?.usable.includes(grant));
  const proposal: Proposal | undefined = outlook && {
    outlook,
    grants,
    grantsDiffer: outlook.usable.some((grant) => wanted.includes(grant) !== released.includes(grant)),
    setGrants: setTicked,
    publish: () => publishPersona(outlook, grants).then(() => setTicked(undefined)),
  };
  const name = useNameOf(view) || outlook?.name;

  return (
    <Dialog title={name ? t.title(name) : entry.publish} shape={view ? "middling" : "narrow"} onClose={onClose}>
      <Loaded query={publication}>
        {(loaded) => {
          if (publication.error && !loaded) return <Notice tone="error">{publication.error.message}</Notice>;
          if (loaded) {
            return (
              <>
                {publication.error && <Notice tone="error">{publication.error.message}</Notice>}
                <PublicationState view={loaded} proposal={proposal} obstacle={publication.error ? null : query.error} />
                <PublicationTabs view={loaded} proposal={proposal} />
              </>
            );
          }
          if (proposal) return <FirstRelease proposal={proposal} onClose={onClose} />;
          return <Loaded query={query}>{() => <Notice tone="error">{query.error?.message}</Notice>}</Loaded>;
        }}
      </Loaded>
    </Dialog>
  );
}
