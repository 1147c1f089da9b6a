import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Card } from "@/components/ui/page";
import type { Board } from "@/lib/classroom/types";
import { formatMoment } from "@/lib/client/compare/moment";
import { useLocale, useText } from "@/lib/client/locale";
import { useSieges } from "@/lib/client/queries/sieges";
import { setupText, siegeText } from "@/lib/client/translations/siege";
import { useRoundNames } from "./play";

export function SiegeList({ classId, empty }: { classId?: string; empty?: string }): ReactNode {
  const locale = useLocale();
  const names = useRoundNames();
  return (
    <Loaded query={useSieges(classId)}>
      {({ sieges }) =>
        sieges.length === 0 ? (
          empty && <p className="text-muted">{empty}</p>
        ) : (
          <ul className="-mx-2">
            {sieges.map(({ id, title, round, createdAt }) => (
              <li key={id}>
                <Link
                  href={`/siege/${id}`}
                  prefetch={false}
                  className="flex flex-wrap items-baseline justify-between gap-x-3 rounded-lg p-2 hover:bg-hover"
                >
                  <span className="wrap-anywhere min-w-0 font-medium">{title}</span>
                  <span className="text-muted text-xs">
                    {names[round]} · {formatMoment(createdAt, locale)}
                  </span>
                </Link>
              </li>
            ))}
          </ul>
        )
      }
    </Loaded>
  );
}

/** On a class's board. */
export function SiegeControl({ board: { id, status } }: { board: Board }): ReactNode {
  const t = useText(setupText);
  const { title } = useText(siegeText);
  const isEnded = status === "ended";
  const count = useSieges(id).data?.sieges.length;
  if (isEnded && !count) return null;
  return (
    <Card title={title} lead={!isEnded && t.short}>
      <SiegeList classId={id} />
      {!isEnded && (
        <Link href={`/siege?class=${id}`} className={`${buttonClass()} self-start`}>
          {t.setUpOne}
        </Link>
      )}
    </Card>
  );
}
