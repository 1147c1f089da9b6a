import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { MenuPopup } from "@/components/ui/menu";
import { useTrigger } from "@/components/ui/use-trigger";
import { SAMPLES, STEP_KINDS, type StepKind } from "@/lib/classroom/own-lessons/samples";
import { useLocale, useText } from "@/lib/client/locale";
import { lessonEditorText } from "@/lib/client/translations/lesson-editor";
import { inLocale } from "@/lib/text/locale";

export function InsertMenu({ onInsert }: { onInsert(kind: StepKind): void }): ReactNode {
  const t = useText(lessonEditorText);
  const locale = useLocale();
  const { anchor, close, props } = useTrigger(MenuPopup.preload);
  const items = STEP_KINDS.map((kind) => ({ label: inLocale(SAMPLES[kind].name, locale), run: () => onInsert(kind) }));
  return (
    <>
      <Button {...props} small icon={Plus} aria-haspopup="menu">
        {t.insert}
      </Button>
      {anchor && <MenuPopup anchor={anchor} label={t.insert} items={items} onClose={close} />}
    </>
  );
}
