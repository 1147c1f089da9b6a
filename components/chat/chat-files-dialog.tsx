import { Download, FileText, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, buttonClass, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { FileButton } from "@/components/ui/file-button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import type { ChatFile } from "@/lib/agent/chat-folder";
import { toWireError } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { addFile, deleteFile, filePath, useChatFiles } from "@/lib/client/queries/chat-files";
import { chatFilesText } from "@/lib/client/translations/chat-files";
import { commonText } from "@/lib/client/translations/common";

interface Failure {
  name: string;
  message: string;
  /** An upload that would replace a file, kept until the user decides. */
  waiting?: File;
}

function FileRow({ chatId, file, onDelete }: { chatId: string; file: ChatFile; onDelete(): void }): ReactNode {
  const t = useText(chatFilesText);
  const [confirming, setConfirming] = useState(false);
  return (
    <li className="flex items-center gap-2 py-1.5 text-sm">
      <FileText aria-hidden size={16} className="shrink-0 text-muted" />
      <span className="wrap-anywhere min-w-0 flex-1">{file.path}</span>
      <span className="shrink-0 text-muted text-xs tabular-nums">
        {file.bytes < 1024 ? `${file.bytes} B` : `${formatCount(Math.round(file.bytes / 1024))} KB`}
      </span>
      <a
        href={filePath(chatId, file.path)}
        download
        aria-label={t.download(file.path)}
        data-tip={t.download(file.path)}
        className={buttonClass({ look: "quiet", small: true })}
      >
        <Download aria-hidden size={14} />
      </a>
      {confirming ? (
        <Button small autoFocus look="danger" onClick={onDelete} onBlur={() => setConfirming(false)}>
          {t.deleteForGood}
        </Button>
      ) : (
        <IconButton small icon={Trash2} label={t.remove(file.path)} onClick={() => setConfirming(true)} />
      )}
    </li>
  );
}

export function FilesDialog({ chatId, onClose }: { chatId: string; onClose(): void }): ReactNode {
  const t = useText(chatFilesText);
  const common = useText(commonText);
  const files = useChatFiles(chatId);
  const [failures, setFailures] = useState<Failure[]>([]);

  const dismiss = (name: string): void => setFailures((all) => all.filter((failure) => failure.name !== name));
  const attempt = async (name: string, work: Promise<void>, file?: File): Promise<void> => {
    dismiss(name);
    await work.catch((error: unknown) => {
      const { code, message } = toWireError(error);
      setFailures((all) => [...all, { name, message, waiting: code === "name_taken" ? file : undefined }]);
    });
  };
  const add = async (chosen: File[], replace = false): Promise<void> => {
    for (const file of chosen) await attempt(file.name, addFile(chatId, file, replace), file);
  };

  return (
    <Dialog title={t.title} onClose={onClose}>
      <section
        aria-label={t.add}
        className="flex flex-col gap-3"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          event.stopPropagation();
          void add([...event.dataTransfer.files]);
        }}
      >
        <div className="flex flex-col items-center gap-2 rounded-xl border border-dashed bg-panel px-4 py-6">
          <FileButton multiple data-autofocus icon={Plus} onFiles={add}>
            {t.add}
          </FileButton>
          <p className="text-center text-muted text-xs">{t.hint}</p>
        </div>
        {failures.map(({ name, message, waiting }) => (
          <Notice
            key={name}
            tone={waiting ? "warning" : "error"}
            actions={
              <>
                {waiting && (
                  <Button small onClick={() => add([waiting], true)}>
                    {t.replace}
                  </Button>
                )}
                <Button small look="quiet" onClick={() => dismiss(name)}>
                  {common.cancel}
                </Button>
              </>
            }
          >
            {message.includes(name) ? message : `${name}: ${message}`}
          </Notice>
        ))}
        <Loaded query={files}>
          {(list) =>
            list.length === 0 ? (
              <p className="text-center text-muted text-sm">{t.empty}</p>
            ) : (
              <ul className="divide-y">
                {list.map((file) => (
                  <FileRow
                    key={file.path}
                    chatId={chatId}
                    file={file}
                    onDelete={() => attempt(file.path, deleteFile(chatId, file.path))}
                  />
                ))}
              </ul>
            )
          }
        </Loaded>
      </section>
    </Dialog>
  );
}
