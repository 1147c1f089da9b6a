import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Avatar } from "@/components/persona/avatar";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { useText } from "@/lib/client/locale";
import { addPersona, refreshPersonas } from "@/lib/client/queries/library";
import { toast } from "@/lib/client/toasts";
import { libraryText } from "@/lib/client/translations/library";
import { AVATAR_PICTURE } from "@/lib/persona/avatar-line";
import type { Candidate, ImportPreview } from "@/lib/persona/import/types";
import { SearchableList } from "./searchable-list";

/** A file with more personas than this is a catalogue, so none of them starts ticked. */
const MAX_TICKED = 8;

export interface ReadFile {
  name: string;
  preview?: ImportPreview<string>;
  error?: string;
}

function LeftOut({ notes }: { notes: string[] }): ReactNode {
  const t = useText(libraryText);
  if (notes.length === 0) return null;
  return (
    <div className="wrap-anywhere text-muted text-xs leading-relaxed">
      <p className="font-medium text-warning">{t.leftOut}</p>
      {[...new Set(notes)].map((note) => (
        <p key={note}>{note}</p>
      ))}
    </div>
  );
}

function Face({ persona: { name, source } }: { persona: Candidate<string> }): ReactNode {
  const avatar = AVATAR_PICTURE.exec(source)?.[2];
  return avatar && <Avatar persona={{ name, avatar }} className="size-7" />;
}

function FileSummary({ file: { name, preview, error } }: { file: ReadFile }): ReactNode {
  const t = useText(libraryText);
  return (
    <Notice tone={preview ? "info" : "error"}>
      <p>
        <span className="font-medium">{name || t.pasted}</span> · {preview ? t[preview.format] : error}
      </p>
      <LeftOut notes={preview?.leftOut ?? []} />
    </Notice>
  );
}

interface ImportPickerProps {
  files: ReadFile[];
  onBack(): void;
  onDone(): void;
}

export function ImportPicker({ files, onBack, onDone }: ImportPickerProps): ReactNode {
  const t = useText(libraryText);
  const groups = files.map(({ preview }) => preview?.personas ?? []);
  const personas = groups.flat();
  const [picked, setPicked] = useState(() => new Set(groups.filter(({ length }) => length <= MAX_TICKED).flat()));
  const tick = (some: Candidate<string>[], on: boolean): void =>
    setPicked((before) => new Set(on ? [...before, ...some] : [...before].filter((one) => !some.includes(one))));
  const save = useMutation({
    networkMode: "always",
    async mutationFn() {
      // Each loses its tick once it is in, so that a retry after a failure adds none twice.
      for (const persona of picked) {
        await addPersona(persona.name, persona.source);
        tick([persona], false);
      }
      toast(t.imported(picked.size));
      onDone();
    },
    onSettled: refreshPersonas,
  });
  const selectAll = (matches: Candidate<string>[]): ReactNode =>
    personas.length > 1 && (
      <div className="px-3">
        <Checkbox
          checked={matches.every((one) => picked.has(one))}
          onChange={({ target }) => tick(matches, target.checked)}
        >
          {t.selectAll(matches.length)}
        </Checkbox>
      </div>
    );

  return (
    <>
      {files.map((file) => (
        <FileSummary key={files.indexOf(file)} file={file} />
      ))}
      {personas.length > 0 && (
        <SearchableList items={personas} textOf={({ name }) => name} toolbar={selectAll}>
          {(persona) => (
            <li key={personas.indexOf(persona)} className="px-3 py-2">
              <Checkbox checked={picked.has(persona)} onChange={({ target }) => tick([persona], target.checked)}>
                <Face persona={persona} />
                <span className="truncate font-medium">{persona.name}</span>
              </Checkbox>
              <div className="flex flex-col gap-1 pl-6">
                <LeftOut notes={persona.leftOut} />
                <details className="text-xs">
                  <summary className="py-1 text-muted">{t.showFile}</summary>
                  <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-panel p-2.5">
                    {persona.source.replace(AVATAR_PICTURE, "$1data:image/…")}
                  </pre>
                </details>
              </div>
            </li>
          )}
        </SearchableList>
      )}
      <div className="sticky -bottom-4 -m-4 mt-0 flex flex-wrap items-center justify-end gap-2 border-t bg-ground p-4">
        {save.error && (
          <Notice tone="error" className="w-full">
            {save.error.message}
          </Notice>
        )}
        <p className="min-w-0 flex-1 text-muted text-xs">{t.promise}</p>
        <Button onClick={onBack}>{t.back}</Button>
        <Button look="primary" disabled={picked.size === 0 || save.isPending} onClick={() => save.mutate()}>
          {t.importCount(picked.size)}
        </Button>
      </div>
    </>
  );
}
