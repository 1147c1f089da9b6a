import { Copy, Download, Globe, Pencil, TextCursorInput, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Avatar } from "@/components/persona/avatar";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { useText } from "@/lib/client/locale";
import { deletePersona, duplicatePersona, exportPersona, undeletePersona } from "@/lib/client/queries/library";
import { isPublishedNow, refreshPublications } from "@/lib/client/queries/publications";
import { toast, toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { libraryText } from "@/lib/client/translations/library";
import { publishEntryText } from "@/lib/client/translations/publish-entry";
import { DEFAULT_PERSONA, type PersonaSummary } from "@/lib/persona/types";

interface PersonaRowProps {
  persona: PersonaSummary;
  isPublished: boolean;
  onPublish(): void;
  onChat(): void;
  onEdit(): void;
  onRename(): void;
}

export function PersonaRow({ persona, isPublished, onPublish, onChat, onEdit, onRename }: PersonaRowProps): ReactNode {
  const t = useText(libraryText);
  const common = useText(commonText);
  const entry = useText(publishEntryText);
  const [isAsking, setAsking] = useState(false);
  const { id, name, description, error } = persona;
  const isSoul = id === DEFAULT_PERSONA;
  const duplicate = async (): Promise<void> => {
    await duplicatePersona(id, t.copyOf(name));
    toast(t.created(t.copyOf(name)));
  };
  const remove = async (): Promise<void> => {
    const receipt = await deletePersona(id);
    toast(t.deleted(name), () => undeletePersona(id, receipt).then(refreshPublications, toastError));
  };
  const askOrRemove = async (): Promise<void> => ((await isPublishedNow(id)) ? setAsking(true) : remove());
  const items: MenuItem[] = [
    { label: entry.publishing, icon: Globe, run: onPublish },
    { label: common.rename, icon: TextCursorInput, run: onRename },
    { label: t.duplicate, icon: Copy, run: duplicate },
    { label: t.exportSoul, icon: Download, run: () => exportPersona(id, "soul") },
    { label: t.exportCard, icon: Download, run: () => exportPersona(id, "card") },
    { label: t.exportModelfile, icon: Download, run: () => exportPersona(id, "modelfile") },
    ...(isSoul ? [] : [{ label: common.delete, icon: Trash2, danger: true, run: askOrRemove }]),
  ];
  return (
    <li className="flex items-center gap-1 p-3 sm:px-4">
      <Avatar persona={persona} className="mr-2 size-9" />
      <div className="mr-2 min-w-0 flex-1">
        <div className="flex flex-wrap items-baseline gap-x-2">
          <h2 className="truncate font-medium">{name}</h2>
          <span className="truncate font-mono text-muted text-xs">{isSoul ? "SOUL.md" : `${id}.md`}</span>
          {isPublished && (
            <button
              type="button"
              aria-label={entry.manage(name)}
              aria-haspopup="dialog"
              className="rounded-full border border-success/30 px-2 font-medium text-success text-xs leading-5 hover:bg-hover"
              onClick={onPublish}
            >
              {entry.published}
            </button>
          )}
        </div>
        <p className={`wrap-anywhere ${error ? "text-danger" : "line-clamp-2 text-muted"}`}>
          {error?.message ?? description}
        </p>
      </div>
      <Button small aria-label={t.chatWith(name)} disabled={Boolean(error)} onClick={onChat}>
        {t.chat}
      </Button>
      <IconButton small icon={Pencil} label={t.edit(name)} onClick={onEdit} />
      <Menu label={t.actions(name)} items={items} />
      {isAsking && (
        <Confirm
          action={entry.deleteLive}
          warning={entry.deleteWarning(name)}
          onConfirm={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </li>
  );
}
