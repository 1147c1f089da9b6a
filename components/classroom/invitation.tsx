import { Presentation } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { encode } from "uqr";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Card } from "@/components/ui/page";
import type { Board } from "@/lib/classroom/types";
import { useText } from "@/lib/client/locale";
import { teacherText } from "@/lib/client/translations/classroom";

const OPEN_TO_THE_ROOM = "npm start -- --host 0.0.0.0";

/** Black on white in both themes, which is what cameras read best. */
function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { data, size } = useMemo(() => encode(text, { ecc: "M", border: 4 }), [text]);
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className="w-[12em] max-w-full shrink-0 rounded-xl border"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}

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
  // An address that brought the teacher here from elsewhere is known to work.
  const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  const origins = [...new Set([...(isLocal ? [] : [location.origin]), ...board.origins])];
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
          <span className="mt-1 flex items-center gap-1 font-mono">
            {OPEN_TO_THE_ROOM} <CopyButton text={OPEN_TO_THE_ROOM} />
          </span>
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
