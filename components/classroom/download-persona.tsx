import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { download } from "@/lib/client/download";
import { useText } from "@/lib/client/locale";
import { seatText } from "@/lib/client/translations/seats";

/** The draft is offered too, since an ended class saves nothing more. */
export function DownloadPersona({ saved, draft }: { saved?: string; draft?: string }): ReactNode {
  const t = useText(seatText);
  const files = [
    { label: t.downloadPersona, name: "SOUL.md", text: saved },
    { label: t.downloadDraft, name: "SOUL-draft.md", text: draft },
  ];
  return files.map(
    ({ label, name, text }) =>
      text !== undefined && (
        <Button key={name} icon={Download} onClick={() => download(name, text, "text/markdown")}>
          {label}
        </Button>
      ),
  );
}
