import { Presentation } from "lucide-react";
import { type ReactNode, useState } from "react";
import { OpenToNetwork, reachableAt } from "@/components/settings/open-to-network";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import { QrCode } from "@/components/ui/qr-code";
import type { Board } from "@/lib/classroom/types";
import { useText } from "@/lib/client/locale";
import { teacherText } from "@/lib/client/translations/classroom";

function Poster({ board, origin }: { board: Board; origin: string }): ReactNode {
  const t = useText(teacherText);
  return (
    <div className="flex flex-wrap items-center gap-[1.2em]">
      <QrCode text={`${origin}/join${board.invitation}`} label={t.qr} />
      <div className="flex min-w-0 flex-col gap-[0.2em]">
        <p className="text-muted">{t.scan}</p>
        <p className="wrap-anywhere font-medium text-[1.1em]">{origin}/join</p>
        <p className="text-muted">{t.andType}</p>
        <p data-testid="class-code" className="font-mono font-semibold text-[2.4em] leading-tight tracking-widest">
          {board.code}
        </p>
      </div>
    </div>
  );
}

export function Invitation({ board }: { board: Board }): ReactNode {
  const t = useText(teacherText);
  const [chosen, setChosen] = useState<string>();
  const [projecting, setProjecting] = useState(false);
  const origins = reachableAt(board.origins);
  const origin = chosen ?? origins[0] ?? location.origin;
  const project = (
    <Button icon={Presentation} onClick={() => setProjecting(true)}>
      {t.project}
    </Button>
  );
  return (
    <Card title={t.joining} actions={project}>
      {origins.length === 0 && (
        <Notice tone="warning">
          {t.loopback}
          <OpenToNetwork />
        </Notice>
      )}
      <Poster board={board} origin={origin} />
      {origins.length > 1 && (
        <Select
          aria-label={t.address}
          className="max-w-full self-start"
          value={origin}
          onChange={(event) => setChosen(event.target.value)}
        >
          {origins.map((one) => (
            <option key={one}>{one}</option>
          ))}
        </Select>
      )}
      {projecting && (
        <Dialog title={board.title} shape="screen" onClose={() => setProjecting(false)}>
          <div className="m-auto text-[clamp(1rem,2.8vw,5vh)]">
            <Poster board={board} origin={origin} />
            <p role="status" className="mt-[0.8em] text-center text-muted">
              {t.count(board.students.length)}
            </p>
          </div>
        </Dialog>
      )}
    </Card>
  );
}
