"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Empty } from "@/components/ui/empty";
import { Loaded } from "@/components/ui/loaded";
import { Page } from "@/components/ui/page";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { undeletePersona } from "@/lib/client/queries/library";
import { useFollowMoves } from "@/lib/client/queries/persona-moves";
import {
  forgetText,
  idOfOwner,
  type LooseText,
  purgePersonas,
  restoreText,
  saveTextAsPersona,
  useDeletedPersonas,
  useLooseTexts,
} from "@/lib/client/queries/persona-trash";
import { usePersonas } from "@/lib/client/queries/personas";
import { isPublishedNow, usePublications } from "@/lib/client/queries/publications";
import { personaTabsText } from "@/lib/client/translations/abilities";
import { trashText } from "@/lib/client/translations/persona-trash";
import { publishEntryText } from "@/lib/client/translations/publish-entry";
import { shelfOf } from "@/lib/persona/shelves";
import type { DeletedPersona, PersonaSummary } from "@/lib/persona/types";
import { PersonaTabs } from "./persona-tabs";
import { SearchableList } from "./searchable-list";
import { TrashRow } from "./trash-row";

function Group({ title, note, children }: { title: string; note: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-2">
      <div>
        <h2 className="font-semibold">{title}</h2>
        <p className="text-muted text-xs">{note}</p>
      </div>
      {children}
    </section>
  );
}

function TextRow({ text, persona }: { text: LooseText; persona?: PersonaSummary }): ReactNode {
  const t = useText(trashText);
  const locale = useLocale();
  const name = persona?.name ?? idOfOwner(text);
  const restore = async (): Promise<string> => {
    if (!persona) return t.restored(`${await saveTextAsPersona(text, name)}.md`);
    await restoreText(text);
    return t.textRestored(name);
  };
  return (
    <TrashRow
      name={t.draftOf(name)}
      facts={[text.seenAt !== undefined && formatMoment(text.seenAt, locale), !persona && t.personaGone]}
      text={text.source}
      warning={t.textWarning}
      onRestore={restore}
      onPurge={async () => forgetText(text)}
    />
  );
}

function Contents({ deleted, personas }: { deleted: DeletedPersona[]; personas: PersonaSummary[] }): ReactNode {
  const t = useText(trashText);
  const locale = useLocale();
  const [asking, setAsking] = useState(false);
  const all = useLooseTexts(personas.map(({ id }) => id));
  // Those of a deleted persona come back with it.
  const shelves = new Set(deleted.map(({ id, receipt }) => shelfOf(id, receipt)));
  const texts = all.filter(({ owner }) => !shelves.has(owner));
  const entry = useText(publishEntryText);
  const holdsPublication = usePublications().data?.some(({ persona }) => persona === null);
  const warn = (warning: string): string => (holdsPublication ? `${entry.purgeWarning} ${warning}` : warning);
  const restore = async ({ id, receipt }: DeletedPersona): Promise<string> => {
    const restored = await undeletePersona(id, receipt);
    const said = t.restored(`${restored}.md`);
    return (await isPublishedNow(restored).catch(() => false)) ? `${said} ${entry.backOnAir}` : said;
  };
  const empty = async (): Promise<void> => {
    await purgePersonas(deleted);
    texts.forEach(forgetText);
  };
  if (deleted.length + texts.length === 0) return <Empty icon={Trash2}>{t.nothing}</Empty>;
  return (
    <>
      {deleted.length > 0 && (
        <Group title={t.personas} note={t.personasNote}>
          <SearchableList items={deleted} textOf={({ id, name }) => `${name}\n${id}`}>
            {(persona) => (
              <TrashRow
                key={persona.receipt + persona.id}
                name={persona.name}
                facts={[
                  `${persona.id}.md`,
                  formatMoment(persona.deletedAt, locale),
                  all.some(({ owner }) => owner === shelfOf(persona.id, persona.receipt)) && t.withDrafts,
                ]}
                warning={warn(t.personaWarning)}
                onRestore={() => restore(persona)}
                onPurge={() => purgePersonas([persona])}
              />
            )}
          </SearchableList>
        </Group>
      )}
      {texts.length > 0 && (
        <Group title={t.texts} note={t.textsNote}>
          <SearchableList items={texts} textOf={({ owner, source }) => `${owner}\n${source}`}>
            {(text) => (
              <TextRow
                key={text.owner + text.seenAt}
                text={text}
                persona={personas.find(({ id }) => id === text.owner)}
              />
            )}
          </SearchableList>
        </Group>
      )}
      <Button look="danger" className="self-start" onClick={() => setAsking(true)}>
        {t.empty}
      </Button>
      {asking && (
        <Confirm action={t.empty} warning={warn(t.emptyWarning)} onConfirm={empty} onClose={() => setAsking(false)} />
      )}
    </>
  );
}

export function TrashPage(): ReactNode {
  const [trash, list] = [useDeletedPersonas(), usePersonas()];
  useFollowMoves();
  return (
    <Page title={useText(personaTabsText).trash} lead={useText(trashText).lead} tabs={<PersonaTabs />}>
      <Loaded query={trash}>
        {(deleted) => <Loaded query={list}>{(personas) => <Contents deleted={deleted} personas={personas} />}</Loaded>}
      </Loaded>
    </Page>
  );
}
