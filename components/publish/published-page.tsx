"use client";

import { Globe, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PersonaTabs } from "@/components/library/persona-tabs";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Empty } from "@/components/ui/empty";
import { Loaded } from "@/components/ui/loaded";
import { Page } from "@/components/ui/page";
import { api } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { usePersonas } from "@/lib/client/queries/personas";
import { isOnAir, usePublications } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import { publishEntryText } from "@/lib/client/translations/publish-entry";
import type { PublicationView } from "@/lib/publish/types";
import { Figures } from "./figures";
import { PublishDialog } from "./late";
import { useNameOf, useStateSentence } from "./wording";

function Row({ view, onManage }: { view: PublicationView; onManage(): void }): ReactNode {
  const t = useText(publishText);
  const name = useNameOf(view);
  const isFileGone = usePersonas().data?.every(({ id }) => id !== view.persona) && view.persona !== null;
  const [isErasing, setErasing] = useState(false);
  const { refetch } = usePublications();
  const erase = (): Promise<unknown> => api(`/api/publications/${view.id}`, { method: "DELETE" }).then(() => refetch());
  return (
    <li className="flex items-center gap-3 p-3 sm:px-4">
      <span aria-hidden className={`size-2 shrink-0 rounded-full ${isOnAir(view) ? "bg-success" : "bg-line-strong"}`} />
      <div className="wrap-anywhere min-w-0 flex-1">
        <h2 className="font-medium">{useStateSentence(view)}</h2>
        {isFileGone && <p className="text-warning">{t.fileGone}</p>}
        {view.fault && <p className="text-danger">{t.hasFault}</p>}
        <Figures view={view} />
      </div>
      <Button small aria-label={t.manageNamed(name)} aria-haspopup="dialog" onClick={onManage}>
        {t.manage}
      </Button>
      {!isOnAir(view) && <IconButton small icon={Trash2} label={t.eraseNamed(name)} onClick={() => setErasing(true)} />}
      {isErasing && (
        <Confirm
          action={t.eraseNamed(name)}
          warning={t.eraseWarning}
          onConfirm={erase}
          onClose={() => setErasing(false)}
        />
      )}
    </li>
  );
}

export function PublishedPage(): ReactNode {
  const t = useText(publishText);
  const [publication, setPublication] = useState<string>();
  return (
    <Page title={useText(publishEntryText).published} lead={t.listLead} tabs={<PersonaTabs />}>
      <Loaded query={usePublications()}>
        {(views) =>
          views.length === 0 ? (
            <Empty icon={Globe}>{t.listEmpty}</Empty>
          ) : (
            <ul className="divide-y rounded-2xl border bg-raised">
              {views.map((view) => (
                <Row key={view.id} view={view} onManage={() => setPublication(view.id)} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {publication && <PublishDialog subject={{ publication }} onClose={() => setPublication(undefined)} />}
    </Page>
  );
}
