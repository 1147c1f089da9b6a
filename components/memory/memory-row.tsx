import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import type { Memory } from "@/lib/agent/memory/types";
import { useLocale, useText } from "@/lib/client/locale";
import { deleteMemory, editMemory } from "@/lib/client/queries/memories";
import { toast, toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { memoriesText } from "@/lib/client/translations/memories";
import { MemoryForm } from "./memory-form";

export function MemoryRow({ persona, memory }: { persona: string; memory: Memory }): ReactNode {
  const t = useText(memoriesText);
  const common = useText(commonText);
  const locale = useLocale();
  // After an edit the focus goes back to the button that began it.
  const [stage, setStage] = useState<"shown" | "editing" | "edited">("shown");
  const remove = (): Promise<void> =>
    deleteMemory(persona, memory.id).then((undo) => toast(t.deleted, undo), toastError);
  return (
    <li className="flex items-start gap-1 px-4 py-3">
      {stage === "editing" ? (
        <MemoryForm
          editing={{ text: memory.text, onClose: () => setStage("edited") }}
          onSubmit={(text) => editMemory(persona, memory.id, text)}
        />
      ) : (
        <>
          <div className="min-w-0 flex-1">
            <p className="wrap-anywhere leading-relaxed">{memory.text}</p>
            <p className="text-muted text-xs">
              {new Date(memory.createdAt).toLocaleDateString(locale, { dateStyle: "medium" })}
            </p>
          </div>
          <IconButton icon={Pencil} label={t.edit} autoFocus={stage === "edited"} onClick={() => setStage("editing")} />
          <IconButton icon={Trash2} label={common.delete} onClick={remove} />
        </>
      )}
    </li>
  );
}
