"use client";

import type { ReactNode } from "react";
import { PersonaTabs } from "@/components/library/persona-tabs";
import { Switch } from "@/components/persona/switch";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Card, Page } from "@/components/ui/page";
import { useText } from "@/lib/client/locale";
import { switchAbility, useAbilities } from "@/lib/client/queries/abilities";
import { toastError } from "@/lib/client/toasts";
import { abilitiesText, personaTabsText } from "@/lib/client/translations/abilities";
import type { Abilities, Ability } from "@/lib/server/routes/abilities";

function AbilityRow({ kind, ability }: { kind: keyof Abilities; ability: Ability }): ReactNode {
  const t = useText(abilitiesText);
  const { name, word, mode, description, members, problem, file, on } = ability;
  return (
    <li className="flex items-start gap-3 py-3 last:pb-0">
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-1">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className={`font-medium font-mono ${on ? "" : "text-muted"}`}>{word ?? name}</h3>
          {mode && <span className="rounded-full border px-2 text-muted text-xs leading-5">{t[mode]}</span>}
        </div>
        {description && <p className={`leading-relaxed ${on ? "" : "text-muted"}`}>{description}</p>}
        {problem && <Notice tone="warning">{problem}</Notice>}
        <p className="flex flex-wrap gap-x-3 text-muted text-xs">
          <span className="font-mono">{file}</span>
          {members && <span>{t.members(members)}</span>}
        </p>
      </div>
      <Switch on={on} label={name} onChange={(next) => switchAbility(kind, name, next).catch(toastError)} />
    </li>
  );
}

export function AbilitiesPage(): ReactNode {
  const t = useText(abilitiesText);
  return (
    <Page title={useText(personaTabsText).abilities} lead={t.lead} tabs={<PersonaTabs />}>
      <Loaded query={useAbilities()}>
        {(abilities) =>
          (["skills", "teams"] as const).map((kind) => (
            <Card
              key={kind}
              title={t[kind]}
              lead={t[abilities[kind].length ? (`${kind}Lead` as const) : (`${kind}Empty` as const)]}
            >
              <ul className="divide-y border-t empty:hidden">
                {abilities[kind].map((ability) => (
                  <AbilityRow key={ability.file} kind={kind} ability={ability} />
                ))}
              </ul>
            </Card>
          ))
        }
      </Loaded>
    </Page>
  );
}
