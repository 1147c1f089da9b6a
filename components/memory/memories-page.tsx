"use client";

import { NotebookPen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { PersonaTabs } from "@/components/library/persona-tabs";
import { SearchableList } from "@/components/library/searchable-list";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { Empty } from "@/components/ui/empty";
import { Field } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { lastPersona } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { addMemory, useMemories } from "@/lib/client/queries/memories";
import { usePersonas } from "@/lib/client/queries/personas";
import { toast } from "@/lib/client/toasts";
import { personaTabsText } from "@/lib/client/translations/abilities";
import { memoriesText } from "@/lib/client/translations/memories";
import { rememberText } from "@/lib/client/translations/remember";
import { DEFAULT_PERSONA, type PersonaSummary } from "@/lib/persona/types";
import { MemoryForm } from "./memory-form";
import { MemoryRow } from "./memory-row";

function Memories({ personas }: { personas: PersonaSummary[] }): ReactNode {
  const t = useText(memoriesText);
  const { known } = useText(rememberText);
  const [chosen, setChosen] = useState(lastPersona);
  const persona = personas.find(({ id }) => id === chosen)?.id ?? DEFAULT_PERSONA;
  const add = async (text: string): Promise<void> => {
    if (!(await addMemory(persona, { text })).added) toast(known);
  };
  return (
    <div className="flex flex-col gap-4">
      <Field label={t.persona} className="sm:max-w-xs">
        {({ id }) => <PersonaPicker required id={id} label={t.persona} value={persona} onChange={setChosen} />}
      </Field>
      <MemoryForm onSubmit={add} />
      <Loaded key={persona} query={useMemories(persona)}>
        {({ memories, read }) => (
          <>
            {!read && <Notice>{t.unread}</Notice>}
            {memories.length === 0 ? (
              <Empty icon={NotebookPen}>{t.empty}</Empty>
            ) : (
              <SearchableList items={[...memories].reverse()} textOf={({ text }) => text}>
                {(memory) => <MemoryRow key={memory.id} persona={persona} memory={memory} />}
              </SearchableList>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}

export function MemoriesPage(): ReactNode {
  return (
    <Page title={useText(personaTabsText).memories} lead={useText(memoriesText).lead} tabs={<PersonaTabs />}>
      <Loaded query={usePersonas()}>{(personas) => <Memories personas={personas} />}</Loaded>
    </Page>
  );
}
