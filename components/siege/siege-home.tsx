"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ModelNotice } from "@/components/settings/model-notice";
import { useTeachTabs } from "@/components/shell/teach-tabs";
import { Button } from "@/components/ui/button";
import { Field, Select } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Card, Page } from "@/components/ui/page";
import type { KitSummary, SiegeBoard } from "@/lib/classroom/siege/types";
import { useRole } from "@/lib/client/actor";
import { api } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { useClasses, useTeaching } from "@/lib/client/queries/classes";
import { useModel } from "@/lib/client/queries/models";
import { useSieges } from "@/lib/client/queries/sieges";
import { setupText, siegeText } from "@/lib/client/translations/siege";
import { startMove } from "./moves";
import { OwnSiegeForm } from "./own-siege-form";
import { StudentSiege } from "./play";
import { SiegeList } from "./siege-list";

function Kits({
  kits,
  disabled,
  onStart,
}: {
  kits: KitSummary[];
  disabled: boolean;
  onStart(id: string): void;
}): ReactNode {
  const t = useText(setupText);
  const writesNoChinese = /smollm/i.test(useModel().data?.model ?? "");
  if (kits.length === 0) return <p className="text-muted">{t.noKits}</p>;
  return (
    <ul className="-my-3 divide-y">
      {kits.map(({ id, title, summary, language, error }) => (
        <li key={id} className="flex items-center justify-between gap-3 py-3">
          <div className="wrap-anywhere min-w-0 leading-relaxed">
            <p className="font-semibold">{title}</p>
            <p className={error ? "text-danger" : "text-muted"}>{error ?? summary}</p>
            {!error && language === "zh" && writesNoChinese && <p className="text-warning text-xs">{t.noChinese}</p>}
          </div>
          {!error && (
            <Button aria-label={t.setUpNamed(title)} disabled={disabled} onClick={() => onStart(id)}>
              {t.setUp}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

function OwnersHome(): ReactNode {
  const t = useText(setupText);
  const { title } = useText(siegeText);
  const router = useRouter();
  const classes = useClasses();
  const open = classes.data?.filter(({ status }) => status !== "ended") ?? [];
  const [chosen, setChosen] = useState(useSearchParams().get("class"));
  const [teaching] = useTeaching();
  const classId = open.find(({ id }) => id === (chosen ?? teaching))?.id;
  const starting = useMutation({
    mutationFn: (what: { kit?: string; own?: object }) =>
      api<SiegeBoard>("/api/sieges", { body: { class: classId, ...what } }),
    onSuccess({ id }) {
      void startMove(id, "rehearsal");
      router.push(`/siege/${id}`);
    },
  });
  const isStarting = starting.isPending || starting.isSuccess || classes.isPending;
  const fault = starting.error && <Notice tone="error">{starting.error.message}</Notice>;
  return (
    <Page title={title} lead={t.lead} tabs={useTeachTabs()}>
      <ModelNotice />
      {open.length > 0 && (
        <Field label={t.who} className="max-w-sm">
          {(control) => (
            <Select {...control} value={classId ?? ""} onChange={({ target }) => setChosen(target.value)}>
              {open.map((room) => (
                <option key={room.id} value={room.id}>{`${room.title} (${room.code})`}</option>
              ))}
              <option value="">{t.alone}</option>
            </Select>
          )}
        </Field>
      )}
      <Card title={t.kits} lead={t.kitsLead}>
        <Loaded query={useSieges(classId)}>
          {({ kits }) => <Kits kits={kits} disabled={isStarting} onStart={(kit) => starting.mutate({ kit })} />}
        </Loaded>
        {starting.variables?.kit && fault}
      </Card>
      <Card title={t.own} lead={t.ownLead}>
        <OwnSiegeForm isStarting={isStarting} onStart={(own) => starting.mutate({ own })} />
        {starting.variables?.own && fault}
      </Card>
      <Card title={classId ? t.ofClass : t.playedAlone}>
        <SiegeList classId={classId} empty={t.noSieges} />
      </Card>
    </Page>
  );
}

export function SiegeHome(): ReactNode {
  return useRole() === "student" ? <StudentSiege /> : <OwnersHome />;
}
