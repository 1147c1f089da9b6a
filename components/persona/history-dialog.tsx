import { Columns2, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { formatMoment } from "@/lib/client/compare/moment";
import { compareWithVersion } from "@/lib/client/compare/store";
import { useLocale, useText } from "@/lib/client/locale";
import { useVersions } from "@/lib/client/queries/versions";
import { replaceDraft, type SetAside, useSetAside } from "@/lib/client/set-aside";
import { toast } from "@/lib/client/toasts";
import { editorText } from "@/lib/client/translations/editor";
import type { ModelChoice } from "@/lib/model/types";
import type { PersonaFile } from "@/lib/persona/types";
import { DiffView } from "./diff-view";

/** A draft that was set aside has no version. */
type Entry = SetAside & { version?: string };

interface HistoryProps {
  file: PersonaFile;
  source: string;
  model?: ModelChoice;
  onClose(): void;
}

function Versions({ entries, file, source, model, onClose }: HistoryProps & { entries: Entry[] }): ReactNode {
  const t = useText(editorText);
  const locale = useLocale();
  const router = useRouter();
  const [picked, setPicked] = useState<string>();
  const shown = entries.find((entry) => (picked === undefined ? entry.source !== source : entry.source === picked));
  if (!shown) return <p className="text-muted leading-relaxed">{t.noHistory}</p>;
  const restore = (): void => {
    toast(t.restored, replaceDraft(file, shown.source));
    onClose();
  };
  const compare = async (): Promise<void> => {
    await compareWithVersion(file.id, { source: shown.source, seenAt: shown.seenAt }, model);
    router.push("/compare");
  };
  return (
    <div className="grid items-start gap-4 md:min-h-80 md:grid-cols-[15rem_1fr]">
      <ul aria-label={t.versions} className="flex max-h-40 flex-col gap-0.5 overflow-y-auto p-0.5 md:max-h-[65dvh]">
        {entries.map((entry) => (
          <li key={entry.version ?? entry.seenAt}>
            <button
              type="button"
              aria-pressed={entry === shown}
              onClick={() => setPicked(entry.source)}
              className="w-full rounded-lg px-2.5 py-1.5 text-left hover:bg-hover aria-pressed:bg-hover"
            >
              <span className="block tabular-nums">{formatMoment(entry.seenAt, locale)}</span>
              <span className="text-muted text-xs">
                {entry.version ? <span className="font-mono">{entry.version.slice(0, 7)}</span> : t.setAside}
                {entry.version === file.version && ` · ${t.onDisk}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <div className="flex min-w-0 flex-col gap-3">
        <div className="flex flex-wrap gap-2">
          <Button look="primary" icon={Undo2} disabled={shown.source === source} onClick={restore}>
            {t.restore}
          </Button>
          <Button icon={Columns2} disabled={shown.source === source} onClick={compare}>
            {t.compareWith}
          </Button>
        </div>
        <p className="text-muted text-xs">{t.diffLegend}</p>
        <DiffView before={source} after={shown.source} />
      </div>
    </div>
  );
}

export function HistoryDialog(props: HistoryProps): ReactNode {
  const t = useText(editorText);
  const setAside = useSetAside(props.file.id);
  return (
    <Dialog title={t.history} shape="wide" onClose={props.onClose}>
      <Loaded query={useVersions(props.file)}>
        {(versions) => {
          const unsaved = setAside.filter((draft) => !versions.some(({ source }) => source === draft.source));
          return <Versions {...props} entries={[...unsaved, ...versions].sort((a, b) => b.seenAt - a.seenAt)} />;
        }}
      </Loaded>
    </Dialog>
  );
}
