import { FolderOpen } from "lucide-react";
import { type ReactNode, Suspense } from "react";
import { lazyPart } from "@/components/shell/lazy-part";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/lib/client/locale";
import { chatFilesText } from "@/lib/client/translations/chat-files";

const FilesDialog = lazyPart(async () => (await import("./chat-files-dialog")).FilesDialog);

interface FilesButtonProps {
  chatId: string;
  count: number;
  open: boolean;
  setOpen(open: boolean): void;
}

export function FilesButton({ chatId, count, open, setOpen }: FilesButtonProps): ReactNode {
  const t = useText(chatFilesText);
  return (
    <>
      <span className="relative flex">
        <IconButton icon={FolderOpen} label={t.title} onClick={() => setOpen(true)} />
        {count > 0 && (
          <span className="pointer-events-none absolute top-0 right-0 min-w-4 rounded-full bg-accent px-1 text-center text-[10px] text-on-accent tabular-nums leading-4">
            {count}
          </span>
        )}
      </span>
      <Suspense>{open && <FilesDialog chatId={chatId} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
