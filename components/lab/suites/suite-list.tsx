import { Plus, Trash2, Upload } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { FileButton } from "@/components/ui/file-button";
import { Loaded } from "@/components/ui/loaded";
import { Card } from "@/components/ui/page";
import { lastPersona } from "@/lib/client/chat/store";
import { useText } from "@/lib/client/locale";
import { deleteSuite, saveSuite, suitePage, useSuites } from "@/lib/client/queries/suites";
import { toast, toastError } from "@/lib/client/toasts";
import { suiteText } from "@/lib/client/translations/suites";
import { DEFAULT_PERSONA } from "@/lib/persona/types";
import { decodeText } from "@/lib/text/decode";

const newSuite = (): string =>
  `version: 1\npersona: ${JSON.stringify(lastPersona() ?? DEFAULT_PERSONA)}\nsamples: 3\ntests: []\n`;
/** Enough for the server to see that a file is over its limit. */
const MAX_READ_BYTES = 2 * 1024 * 1024;

export function SuiteList(): ReactNode {
  const t = useText(suiteText);
  const router = useRouter();
  const suites = useSuites();
  const [name, setName] = useState<string>();
  const create = (called: string, source: string): Promise<void> =>
    saveSuite(called, source, null).then(() => router.push(suitePage(called)), toastError);
  const open = async (file: File): Promise<void> => {
    const stem = file.name.replace(/\.ya?ml$/i, "");
    const isTaken = suites.data?.some((suite) => suite.name.toLowerCase() === stem.toLowerCase());
    const source = decodeText(new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer())) ?? "";
    await create(isTaken ? `${stem}-${Date.now().toString(36)}` : stem, source);
  };
  const actions = (
    <>
      <FileButton small icon={Upload} accept=".yaml,.yml" onFiles={([file]) => file && open(file)}>
        {t.openFile}
      </FileButton>
      <Button small icon={Plus} onClick={() => setName("")}>
        {t.newSuite}
      </Button>
    </>
  );
  return (
    <Card title={t.suites} lead={t.lead} actions={actions}>
      <Loaded query={suites}>
        {(list) =>
          list.length === 0 ? (
            <p className="text-muted">{t.noSuites}</p>
          ) : (
            <ul className="-mx-2">
              {list.map(({ name, description, questions, shipped, error }) => (
                <li key={name} className="flex items-center gap-1">
                  <Link
                    href={suitePage(name)}
                    prefetch={false}
                    className="min-w-0 flex-1 rounded-lg p-2 hover:bg-hover"
                  >
                    <span className="mr-2 font-medium">{name}</span>
                    <span className="text-muted text-xs">
                      {[t.count(questions), shipped && t[shipped]].filter(Boolean).join(" · ")}
                    </span>
                    <span className={`block ${error ? "text-danger" : "truncate text-muted"}`}>
                      {error ?? description}
                    </span>
                  </Link>
                  <IconButton
                    small
                    icon={Trash2}
                    label={t.remove(name)}
                    onClick={() => deleteSuite(name).then((undo) => toast(t.removed, undo), toastError)}
                  />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {name !== undefined && (
        <Dialog title={t.newSuite} onClose={() => setName(undefined)}>
          <form action={() => create(name.trim(), newSuite())} className="flex items-end gap-2">
            <Field label={t.name} className="flex-1">
              {(control) => (
                <Input
                  {...control}
                  data-autofocus
                  required
                  maxLength={80}
                  value={name}
                  onChange={(event) => setName(event.target.value)}
                />
              )}
            </Field>
            <Button type="submit" look="primary">
              {t.add}
            </Button>
          </form>
        </Dialog>
      )}
    </Card>
  );
}
