import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatMegabytes } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useEmbedded } from "@/lib/client/queries/embedded";
import { useModel } from "@/lib/client/queries/models";
import { influenceText } from "@/lib/client/translations/influence";
import { lessonText } from "@/lib/client/translations/lessons";
import { agreeToDownload } from "./tracing";

/** Says before the run that a provider's reply cannot be traced yet. An embedded writer brings its own scorer. */
export function ScorerNotice({ onAgree }: { onAgree(): void }): ReactNode {
  const [t, why] = [useText(lessonText), useText(influenceText)];
  const [embedded, writer] = [useEmbedded().data, useModel().data];
  if (!embedded || !writer || writer.provider === "embedded") return null;
  const { current, models } = embedded;
  if ([current, ...models].some(({ ready }) => ready)) return null;
  const offers = [current, ...models.filter(({ id, role }) => role === "tiny" && id !== current.id)];
  const buttons = offers.map(({ id, name, bytes }) => (
    <Button
      key={id}
      small
      onClick={() => {
        agreeToDownload(id);
        onAgree();
      }}
    >
      {why.download(name)}
      {bytes !== null && <span className="text-muted">{formatMegabytes(bytes)}</span>}
    </Button>
  ));
  return (
    <Notice tone="warning" actions={buttons}>
      {t.needsScorer}
    </Notice>
  );
}
