"use client";

import { Plus, Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, Suspense, useState } from "react";
import { PublishDialog } from "@/components/publish/late";
import { lazyPart } from "@/components/shell/lazy-part";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded, Loading } from "@/components/ui/loaded";
import { Page } from "@/components/ui/page";
import { useMinWidth } from "@/components/ui/use-media";
import { loadChats, newChat } from "@/lib/client/chat/store";
import { showPanel } from "@/lib/client/inspector/panel";
import { useText } from "@/lib/client/locale";
import { addPersona, refreshPersonas, renamePersona } from "@/lib/client/queries/library";
import { useFollowMoves } from "@/lib/client/queries/persona-moves";
import { usePersonas } from "@/lib/client/queries/personas";
import { isOnAir, refreshPublications, usePublications } from "@/lib/client/queries/publications";
import { writeLocal } from "@/lib/client/storage/local";
import { commonText } from "@/lib/client/translations/common";
import { libraryText } from "@/lib/client/translations/library";
import type { PersonaSummary } from "@/lib/persona/types";
import { ImportDialog } from "./import-dialog";
import { NameDialog } from "./name-dialog";
import { PersonaRow } from "./persona-row";
import { PersonaTabs } from "./persona-tabs";
import { SearchableList } from "./searchable-list";
import { useIncomingFiles } from "./use-incoming-files";

const PersonaEditor = lazyPart(async () => (await import("@/components/persona/persona-editor")).PersonaEditor);

/** On a narrower screen the editor would cover the chat, so it opens here instead. */
const ROOM_FOR_CHAT_AND_EDITOR = 900;

export function LibraryPage(): ReactNode {
  const t = useText(libraryText);
  const { rename } = useText(commonText);
  const router = useRouter();
  const personas = usePersonas();
  useFollowMoves();
  const isWide = useMinWidth(ROOM_FOR_CHAT_AND_EDITOR);
  const [creating, setCreating] = useState(false);
  const [renaming, setRenaming] = useState<PersonaSummary>();
  const [editing, setEditing] = useState<PersonaSummary>();
  const [publishing, setPublishing] = useState<string>();
  const onAir = usePublications().data?.filter(isOnAir);
  const [incoming, setIncoming] = useState<File[]>();
  const dragging = useIncomingFiles(setIncoming);

  const chat = async ({ id }: PersonaSummary): Promise<void> => {
    await loadChats();
    writeLocal("persona", { id });
    newChat({ personaId: id });
    router.push("/");
  };
  const edit = async (persona: PersonaSummary): Promise<void> => {
    if (!isWide) return setEditing(persona);
    showPanel("persona");
    await chat(persona);
  };
  const create = async (name: string): Promise<void> => {
    const persona = await addPersona(name, t.firstText(name));
    await refreshPersonas();
    await edit(persona);
  };
  const actions = (
    <>
      <Button icon={Upload} onClick={() => setIncoming([])}>
        {t.import}
      </Button>
      <Button icon={Plus} look="primary" onClick={() => setCreating(true)}>
        {t.create}
      </Button>
    </>
  );

  return (
    <Page title={t.title} lead={t.lead} actions={actions} tabs={<PersonaTabs />}>
      <Loaded query={personas}>
        {(list) => (
          <SearchableList items={list} textOf={({ id, name, description }) => `${name}\n${id}\n${description}`}>
            {(persona) => (
              <PersonaRow
                key={persona.id}
                persona={persona}
                isPublished={onAir?.some((view) => view.persona === persona.id) ?? false}
                onPublish={() => setPublishing(persona.id)}
                onChat={() => chat(persona)}
                onEdit={() => edit(persona)}
                onRename={() => setRenaming(persona)}
              />
            )}
          </SearchableList>
        )}
      </Loaded>
      {dragging && (
        <div
          aria-hidden
          className="pointer-events-none fixed inset-2 rounded-2xl border-2 border-accent border-dashed bg-accent/5"
        />
      )}
      {incoming && <ImportDialog files={incoming} onFiles={setIncoming} onClose={() => setIncoming(undefined)} />}
      {creating && (
        <NameDialog title={t.create} action={t.createAndEdit} onSubmit={create} onClose={() => setCreating(false)} />
      )}
      {renaming && (
        <NameDialog
          title={rename}
          action={rename}
          initial={renaming.name}
          hint={t.renameHint}
          onSubmit={(name) => renamePersona(renaming.id, name).then(refreshPublications)}
          onClose={() => setRenaming(undefined)}
        />
      )}
      {publishing && <PublishDialog subject={{ persona: publishing }} onClose={() => setPublishing(undefined)} />}
      {editing && (
        <Dialog title={t.edit(editing.name)} shape="right" onClose={() => setEditing(undefined)}>
          <Suspense fallback={<Loading />}>
            <PersonaEditor id={editing.id} />
          </Suspense>
        </Dialog>
      )}
    </Page>
  );
}
