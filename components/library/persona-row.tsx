import { Copy, Download, Pencil, TextCursorInput, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Avatar } from "@/components/persona/avatar";
import { Button, IconButton } from "@/components/ui/button";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { useText } from "@/lib/client/locale";
import { deletePersona, duplicatePersona, exportPersona, undeletePersona } from "@/lib/client/queries/library";
import { toast, toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { libraryText } from "@/lib/client/translations/library";
import { DEFAULT_PERSONA, type PersonaSummary } from "@/lib/persona/types";

interface PersonaRowProps {
  persona: PersonaSummary;
  onChat(): void;
  onEdit(): void;
  onRename(): void;
}

export function PersonaRow({ persona, onChat, onEdit, onRename }: PersonaRowProps): ReactNode {
  const t = useText(libraryText);
  const common = useText(commonText);
  const { id, name, description, error } = persona;
  const isSoul = id === DEFAULT_PERSONA;
  const duplicate = async (): Promise<void> => {
    await duplicatePersona(id, t.copyOf(name));
    toast(t.created(t.copyOf(name)));
  };
  const remove = async (): Promise<void> => {
    const receipt = await deletePersona(id);
    toast(t.deleted(name), () => undeletePersona(id, receipt).catch(toastError));
  };
  const items: MenuItem[] = [
    { label: common.rename, icon: TextCursorInput, run: onRename },
    { label: t.duplicate, icon: Copy, run: duplicate },
    { label: t.exportSoul, icon: Download, run: () => exportPersona(id, "soul") },
    { label: t.exportCard, icon: Download, run: () => exportPersona(id, "card") },
    { label: t.exportModelfile, icon: Download, run: () => exportPersona(id, "modelfile") },
    ...(isSoul ? [] : [{ label: common.delete, icon: Trash2, danger: true, run: remove }]),
  ];
  return (
    <li className="flex items-center gap-1 p-3 sm:px-4">
      <Avatar persona={persona} className="mr-2 size-9" />
      <div className="mr-2 min-w-0 flex-1">
        <div className="flex flex-wrap items-baseline gap-x-2">
          <h2 className="truncate font-medium">{name}</h2>
          <span className="truncate font-mono text-muted text-xs">{isSoul ? "SOUL.md" : `${id}.md`}</span>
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
    </li>
  );
}
