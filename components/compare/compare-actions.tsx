import { Eraser, History, ImageDown, Minimize2, Play, Plus, Presentation } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Menu } from "@/components/ui/menu";
import { runStandardQuestions } from "@/lib/client/compare/ask";
import { compareTask } from "@/lib/client/compare/saved";
import { addColumn, clearComparison, MAX_COLUMNS, useComparison } from "@/lib/client/compare/store";
import { useLocale, useText } from "@/lib/client/locale";
import { useRunning } from "@/lib/client/tasks";
import { toast } from "@/lib/client/toasts";
import { compareText } from "@/lib/client/translations/compare";
import { EarlierComparisons } from "./earlier-comparisons";
import { usePicture } from "./use-picture";

const WIDE_ONLY = "max-lg:sr-only";

export function CompareActions({ presenting, onPresent }: { presenting: boolean; onPresent(): void }): ReactNode {
  const t = useText(compareText);
  const locale = useLocale();
  const busy = useRunning(compareTask());
  const columns = useComparison((state) => state.columns.length);
  const started = useComparison((state) => state.rows.length > 0);
  const [earlier, setEarlier] = useState(false);
  const savePicture = usePicture();
  const standard = { label: t.standard, icon: Play, run: () => runStandardQuestions(locale) };
  const more = [
    ...(started && !busy ? [standard] : []),
    { label: t.earlierTitle, icon: History, run: () => setEarlier(true) },
  ];
  return (
    <>
      {!presenting && (
        <Button small look="quiet" icon={Plus} disabled={columns === 0 || columns >= MAX_COLUMNS} onClick={addColumn}>
          <span className={WIDE_ONLY}>{t.addColumn}</span>
        </Button>
      )}
      {started && (
        <>
          <Button
            small
            look="quiet"
            icon={ImageDown}
            disabled={busy}
            onClick={() => savePicture([...document.querySelectorAll("main article")])}
          >
            <span className={WIDE_ONLY}>{t.savePicture}</span>
          </Button>
          <Button small look="quiet" icon={Eraser} onClick={() => toast(t.cleared, clearComparison())}>
            <span className={WIDE_ONLY}>{t.clear}</span>
          </Button>
        </>
      )}
      <Button small look="quiet" icon={presenting ? Minimize2 : Presentation} onClick={onPresent}>
        <span className={WIDE_ONLY}>{presenting ? t.leave : t.present}</span>
      </Button>
      <Menu label={t.more} items={more} />
      {earlier && <EarlierComparisons onClose={() => setEarlier(false)} />}
    </>
  );
}
