import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { unitStarts } from "@/lib/chat/excerpts";
import type { Obstacle, Planned } from "@/lib/client/attachments/plan";
import { useText } from "@/lib/client/locale";
import { attachmentText } from "@/lib/client/translations/attachments";

interface ObstacleProps {
  obstacle: Obstacle;
  model?: string;
  /** Without these it only says what is wrong. */
  waysOut?: { leavePicturesOut(): void; sendPassages(file: Planned): void; choosePages(file: Planned): void };
}

export function ObstacleNotice({ obstacle, model = "", waysOut }: ObstacleProps): ReactNode {
  const t = useText(attachmentText);
  if (obstacle.kind === "blind") {
    const leaveOut = waysOut && (
      <Button small onClick={waysOut.leavePicturesOut}>
        {t.leaveOut}
      </Button>
    );
    return (
      <Notice tone="warning" actions={leaveOut}>
        {t.blind(obstacle.model)} {obstacle.isColumn ? t.blindColumn : t.blindWayOut}
      </Notice>
    );
  }
  if (obstacle.kind !== "too-long")
    return <Notice tone="warning">{obstacle.kind === "too-many-bytes" ? t.tooManyBytes : t.tooManyTokens}</Notice>;
  const { file, room } = obstacle;
  const hasPages = file.attachment.kind === "text" && file.attachment.pageStarts;
  const hasUnits = file.attachment.kind === "text" && unitStarts(file.attachment).length > 1;
  const choices = waysOut && (
    <>
      {file.item.part !== "passages" && (
        <Button small onClick={() => waysOut.sendPassages(file)}>
          {t.sendPassages}
        </Button>
      )}
      {hasUnits && (
        <Button small onClick={() => waysOut.choosePages(file)}>
          {hasPages ? t.choosePages : t.chooseLines}
        </Button>
      )}
    </>
  );
  return (
    <Notice tone="warning" actions={choices}>
      {t.tooLong(file.attachment.name, model, file.tokens)} {room > 0 && t.roomFor(room)}
    </Notice>
  );
}
