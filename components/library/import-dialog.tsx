import { Upload } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { FileButton } from "@/components/ui/file-button";
import { Loading } from "@/components/ui/loaded";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { previewImport } from "@/lib/client/queries/library";
import { libraryText } from "@/lib/client/translations/library";
import { ImportPicker, type ReadFile } from "./import-picker";
import { textAsFile } from "./use-incoming-files";

interface ImportDialogProps {
  /** With none, the dialog asks for some. */
  files: File[];
  onFiles(files: File[]): void;
  onClose(): void;
}

function read(file: File): Promise<ReadFile> {
  return previewImport(file).then(
    (preview) => ({ name: file.name, preview }),
    (error: unknown) => ({ name: file.name, error: toWireError(error).message }),
  );
}

export function ImportDialog({ files, onFiles, onClose }: ImportDialogProps): ReactNode {
  const t = useText(libraryText);
  const [text, setText] = useState("");
  const [results, setResults] = useState<ReadFile[]>();
  useEffect(() => {
    let wanted = true;
    setResults(undefined);
    if (files.length > 0) Promise.all(files.map(read)).then((all) => wanted && setResults(all));
    return () => {
      wanted = false;
    };
  }, [files]);

  return (
    <Dialog title={t.importTitle} onClose={onClose}>
      {files.length === 0 ? (
        <>
          <div className="flex flex-col items-center gap-2 rounded-xl border border-line-strong border-dashed p-6 text-center text-muted">
            <FileButton multiple data-autofocus icon={Upload} className="text-ink" onFiles={onFiles}>
              {t.chooseFiles}
            </FileButton>
            <p>{t.orDrop}</p>
            <p className="text-xs leading-relaxed">{t.formats}</p>
          </div>
          <Field label={t.paste}>
            {(control) => (
              <Textarea {...control} rows={5} value={text} onChange={({ target }) => setText(target.value)} />
            )}
          </Field>
          <Button
            look="primary"
            className="self-end"
            disabled={!text.trim()}
            onClick={() => onFiles([textAsFile(text)])}
          >
            {t.preview}
          </Button>
        </>
      ) : results ? (
        <ImportPicker files={results} onBack={() => onFiles([])} onDone={onClose} />
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
