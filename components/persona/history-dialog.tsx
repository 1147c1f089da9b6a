import { Columns2, Trash2, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/loaded";
import { formatMoment } from "@/lib/client/compare/moment";
import { compareWithVersion } from "@/lib/client/compare/store";
import { useLocale, useText } from "@/lib/client/locale";
import { useVersion, useVersions } from "@/lib/client/queries/versions";
import { readSetAside, replaceDraft, type SetAside, useSetAside, writeSetAside } from "@/lib/client/set-aside";
import { toast } from "@/lib/client/toasts";
import { editorText } from "@/lib/client/translations/editor";
import { libraryText } from "@/lib/client/translations/library";
import { trashText } from "@/lib/client/translations/persona-trash";
import type { ModelChoice } from "@/lib/model/types";
import type { PersonaFile, VersionSummary } from "@/lib/persona/types";
import { DiffView } from "./diff-view";

const PAGE_SIZE = 100;

/** A text that was set aside has no version, and a version's text is fetched once it is chosen. */
type Entry = (SetAside & { version?: undefined }) | (VersionSummary & { source?: undefined });

interface HistoryProps {
  file: PersonaFile;
  source: string;
  model?: ModelChoice;
  onClose(): void;
}

const keyOf = ({ version, seenAt }: Entry): string => version ?? String(seenAt);

function PastText({ past, isSetAside, ...props }: HistoryProps & { past: SetAside; isSetAside?: boolean }): ReactNode {
  const { file, source, model, onClose } = props;
  const t = useText(editorText);
  const trash = useText(trashText);
  const router = useRouter();
  const [forgetting, setForgetting] = useState(false);
  const restore = (): void => {
    toast(t.restored, replaceDraft(file, past.source));
    onClose();
  };
  const compare = async (): Promise<void> => {
    await compareWithVersion(file.id, { source: past.source, seenAt: past.seenAt }, model);
    router.push("/compare");
  };
  const forget = async (): Promise<void> =>
    writeSetAside(
      file.id,
      readSetAside(file.id).filter(({ seenAt }) => seenAt !== past.seenAt),
    );
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <div className="flex flex-wrap gap-2">
        <Button look="primary" icon={Undo2} disabled={past.source === source} onClick={restore}>
          {t.restore}
        </Button>
        <Button icon={Columns2} disabled={past.source === source} onClick={compare}>
          {t.compareWith}
        </Button>
        {isSetAside && (
          <Button look="quiet" icon={Trash2} onClick={() => setForgetting(true)}>
            {trash.purge}
          </Button>
        )}
      </div>
      <p className="text-muted text-xs">{t.diffLegend}</p>
      <DiffView before={source} after={past.source} />
      {forgetting && (
        <Confirm
          action={trash.purge}
          warning={trash.textWarning}
          onConfirm={forget}
          onClose={() => setForgetting(false)}
        />
      )}
    </div>
  );
}

function Versions({ entries, ...props }: HistoryProps & { entries: Entry[] }): ReactNode {
  const { file, source } = props;
  const t = useText(editorText);
  const { more } = useText(libraryText);
  const locale = useLocale();
  const [picked, setPicked] = useState<string>();
  const [listed, setListed] = useState(PAGE_SIZE);
  const isInEditor = (entry: Entry): boolean =>
    (entry.version === file.version ? file.source : entry.source) === source;
  const shown = entries.find((entry) => keyOf(entry) === picked) ?? entries.find((entry) => !isInEditor(entry));
  const saved = useVersion(file.id, shown?.version);
  const numbered: Entry[] = entries.filter(({ version }) => version).reverse();
  if (!shown) return <p className="text-muted leading-relaxed">{t.noHistory}</p>;
  return (
    <div className="grid items-start gap-4 md:min-h-80 md:grid-cols-[15rem_1fr]">
      <ul aria-label={t.versions} className="flex max-h-40 flex-col gap-0.5 overflow-y-auto p-0.5 md:max-h-[65dvh]">
        {entries.slice(0, listed).map((entry) => (
          <li key={keyOf(entry)}>
            <button
              type="button"
              aria-pressed={entry === shown}
              onClick={() => setPicked(keyOf(entry))}
              className="w-full rounded-lg px-2.5 py-1.5 text-left hover:bg-hover aria-pressed:bg-hover"
            >
              <span className="block tabular-nums">{formatMoment(entry.seenAt, locale)}</span>
              <span className="text-muted text-xs">
                {entry.version
                  ? [t.numbered(numbered.indexOf(entry) + 1), entry.version === file.version && t.onDisk]
                      .filter(Boolean)
                      .join(" · ")
                  : t.setAside}
              </span>
            </button>
          </li>
        ))}
        {entries.length > listed && (
          <li>
            <Button small look="quiet" onClick={() => setListed(listed + PAGE_SIZE)}>
              {more(entries.length - listed)}
            </Button>
          </li>
        )}
      </ul>
      {shown.version === undefined ? (
        <PastText {...props} past={shown} isSetAside />
      ) : (
        <Loaded query={saved}>{(past) => <PastText {...props} past={past} />}</Loaded>
      )}
    </div>
  );
}

export function HistoryDialog(props: HistoryProps): ReactNode {
  const t = useText(editorText);
  const setAside = useSetAside(props.file.id).filter(({ source }) => source !== props.file.source);
  return (
    <Dialog title={t.history} shape="wide" onClose={props.onClose}>
      <Loaded query={useVersions(props.file)}>
        {(versions) => <Versions {...props} entries={[...setAside, ...versions].sort((a, b) => b.seenAt - a.seenAt)} />}
      </Loaded>
    </Dialog>
  );
}
