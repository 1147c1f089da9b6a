import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { useText } from "@/lib/client/locale";
import { CLIENTS, KEY_PLACEHOLDER, keySnippet, type SnippetClient } from "@/lib/client/publish/key-snippets";
import { keySnippetsText } from "@/lib/client/translations/key-snippets";

interface Props {
  origin: string;
  model: string;
  /** Known only just after the key was made. */
  secret: string | undefined;
}

export function KeySnippets({ origin, model, secret }: Props): ReactNode {
  const t = useText(keySnippetsText);
  const [client, setClient] = useState<SnippetClient>("curl");
  const code = keySnippet(client, { origin, model, secret, question: t.question });
  return (
    <div className="min-w-0 space-y-2">
      <div className="overflow-hidden rounded-lg border">
        <div className="flex items-start gap-1 border-b p-1">
          <fieldset aria-label={t.clients} className="flex min-w-0 flex-1 flex-wrap gap-0.5">
            {CLIENTS.map((one) => (
              <Button key={one} small look="quiet" aria-pressed={one === client} onClick={() => setClient(one)}>
                {t[one]}
              </Button>
            ))}
          </fieldset>
          <CopyButton key={code} text={code} />
        </div>
        <section aria-label={t.label}>
          <pre className="whitespace-pre-wrap p-3 font-mono text-xs leading-5 [overflow-wrap:anywhere]">{code}</pre>
        </section>
      </div>
      {secret === undefined && <p className="text-muted text-xs">{t.replace(KEY_PLACEHOLDER)}</p>}
      {client === "browser" && <p className="text-muted text-xs">{t.inBrowser}</p>}
    </div>
  );
}
