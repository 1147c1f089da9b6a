import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Empty } from "@/components/ui/empty";
import { Loaded } from "@/components/ui/loaded";
import type { Trashed } from "@/lib/classroom/own-lessons/types";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { purgeTrashed, restoreTrashed, useLessonTrash } from "@/lib/client/queries/lesson-files";
import { useLessons } from "@/lib/client/queries/lessons";
import { toast, toastError } from "@/lib/client/toasts";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";
import { forgetLesson } from "./drafts";

export function TrashDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText(ownLessonText);
  const locale = useLocale();
  const [doomed, setDoomed] = useState<Trashed>();
  const lessons = useLessons().data;
  const erase = async ({ receipt, kind, id }: Trashed): Promise<void> => {
    await purgeTrashed(receipt);
    // The next lesson of that name would open on this one's draft.
    if (kind === "lesson" && lessons?.every((lesson) => lesson.id !== id)) forgetLesson(id);
  };
  const row = (entry: Trashed): ReactNode => (
    <li key={entry.receipt} className="flex items-center gap-2 py-2">
      <div className="wrap-anywhere min-w-0 flex-1">
        <p className="font-medium">{entry.title}</p>
        <p className="text-muted text-xs">
          {entry.files.join(", ")} · {formatMoment(entry.deletedAt, locale)}
        </p>
      </div>
      <Button
        small
        onClick={() => restoreTrashed(entry.receipt).then(() => toast(t.restored(entry.title)), toastError)}
      >
        {t.restore}
      </Button>
      <IconButton small icon={Trash2} label={t.erase} onClick={() => setDoomed(entry)} />
    </li>
  );
  return (
    <Dialog title={t.trash} onClose={onClose}>
      <Loaded query={useLessonTrash()}>
        {(all) =>
          all.length > 0 ? (
            <ul className="-my-2 divide-y">{all.map(row)}</ul>
          ) : (
            <Empty icon={Trash2}>{t.trashEmpty}</Empty>
          )
        }
      </Loaded>
      {doomed && (
        <Confirm
          action={t.erase}
          warning={t.eraseWarning(doomed.title)}
          onConfirm={() => erase(doomed)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Dialog>
  );
}
