"use client";

import { useParams, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { PersonaTabs } from "@/components/library/persona-tabs";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useFollowMoves } from "@/lib/client/queries/persona-moves";
import { usePublication } from "@/lib/client/queries/publications";
import { publishText } from "@/lib/client/translations/publish";
import { visitsText } from "@/lib/client/translations/visits";
import { PublishDialog } from "./late";
import { VisitDialog } from "./visit-dialog";
import { VisitList } from "./visit-list";
import { useNameOf } from "./wording";

/** The page and the open conversation are in the address, so that a reload keeps the place. */
function setParam(name: "page" | "visit", value?: string): void {
  const url = new URL(location.href);
  if (value === undefined) url.searchParams.delete(name);
  else url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}

export function ConversationsPage(): ReactNode {
  const t = useText(visitsText);
  const { manage } = useText(publishText);
  const { id } = useParams<{ id: string }>();
  const params = useSearchParams();
  const query = usePublication({ publication: id });
  useFollowMoves();
  const [isManaging, setManaging] = useState(false);
  const isGone = query.error && toWireError(query.error).code === "not_found";
  const view = isGone ? undefined : query.data;
  const name = useNameOf(view);
  const visit = params.get("visit");
  const page = Number(params.get("page")?.match(/^[1-9]\d{0,8}$/)?.[0] ?? 1);
  return (
    <Page
      title={view ? t.title(name) : t.plainTitle}
      lead={view && t.retention(view.settings.retentionDays)}
      actions={view && <Button onClick={() => setManaging(true)}>{manage}</Button>}
      tabs={<PersonaTabs />}
    >
      {isGone ? (
        <Notice tone="error">{query.error?.message}</Notice>
      ) : (
        <Loaded query={query}>
          {() => (
            <VisitList
              publication={id}
              page={page}
              onPage={(to) => setParam("page", String(to))}
              onOpen={(opened) => setParam("visit", opened)}
            />
          )}
        </Loaded>
      )}
      {view && visit && <VisitDialog key={visit} view={view} id={visit} onClose={() => setParam("visit")} />}
      {isManaging && <PublishDialog subject={{ publication: id }} onClose={() => setManaging(false)} />}
    </Page>
  );
}
