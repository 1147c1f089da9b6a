import { History } from "lucide-react";
import type { ReactNode } from "react";
import { DiffView } from "@/components/persona/diff-view";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Empty } from "@/components/ui/empty";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { lessonEditorText } from "@/lib/client/translations/lesson-editor";
import { useEarlierTexts } from "./drafts";
import type { Editing } from "./use-editing";

export function EarlierTexts({ editing, onClose }: { editing: Editing; onClose(): void }): ReactNode {
  const t = useText(lessonEditorText);
  const locale = useLocale();
  const texts = useEarlierTexts(editing.name);
  const putBack = (source: string): void => {
    editing.replace(source);
    onClose();
  };
  return (
    <Dialog title={t.earlier} shape="middling" onClose={onClose}>
      {texts.length === 0 && <Empty icon={History}>{t.earlierEmpty}</Empty>}
      {texts.map(({ source, seenAt }, index) => (
        <details key={source} open={index === 0}>
          <summary className="w-fit rounded font-medium">{formatMoment(seenAt, locale)}</summary>
          <div className="flex flex-col gap-2 pt-2">
            <Button small className="self-start" onClick={() => putBack(source)}>
              {t.putBack}
            </Button>
            <DiffView before={editing.source} after={source} />
          </div>
        </details>
      ))}
    </Dialog>
  );
}
