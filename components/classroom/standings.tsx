import { Columns2, UserX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Checkbox } from "@/components/ui/field";
import { Card } from "@/components/ui/page";
import type { Board } from "@/lib/classroom/types";
import { api } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { teacherText } from "@/lib/client/translations/classroom";
import { entryText } from "@/lib/client/translations/room";
import { PersonaPair } from "./persona-pair";

export function Standings({ board }: { board: Board }): ReactNode {
  const t = useText(teacherText);
  const short = useText(entryText);
  const [picked, setPicked] = useState<string[]>([]);
  // Kept, so that a reload does not put the names on the projector.
  const [anonymous = false, setAnonymous] = useLocal<boolean>("hide-names");
  const [showing, setShowing] = useState(false);
  const [removing, setRemoving] = useState<{ id: string; name: string }>();
  const { students, spent, limits } = board;
  const pair = picked.flatMap((id) => students.find((student) => student.id === id) ?? []);
  const toggle = (id: string): void =>
    setPicked(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked.slice(-1), id]);
  const actions = students.length > 0 && (
    <>
      <Checkbox checked={anonymous} onChange={(event) => setAnonymous(event.target.checked)}>
        {t.hideNames}
      </Checkbox>
      <Button icon={Columns2} disabled={pair.length < 2} onClick={() => setShowing(true)}>
        {t.sideBySide}
      </Button>
    </>
  );
  const figure = "px-1.5 text-right tabular-nums";

  return (
    <Card
      title={t.board}
      lead={t.joined(students.length, formatCount(spent), formatCount(limits.classTokens))}
      actions={actions}
    >
      {students.length === 0 ? (
        <p className="text-muted">{t.nobody}</p>
      ) : (
        <table className="w-full sm:text-base">
          <thead className="text-muted text-xs">
            <tr>
              <th className="pb-1 text-left font-medium">{t.student}</th>
              {[t.passed, t.length, t.used].map((title) => (
                <th key={title} className={`${figure} pb-1 font-medium`}>
                  {title}
                </th>
              ))}
              <th>
                <span className="sr-only">{t.remove}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {students.map((student, index) => {
              const name = anonymous ? t.anonymous(String(index + 1)) : student.nickname;
              const shortage = board.shortages[student.id];
              return (
                <tr key={student.id} className="border-t">
                  <td className="wrap-anywhere py-1">
                    <Checkbox checked={picked.includes(student.id)} onChange={() => toggle(student.id)}>
                      {name}
                    </Checkbox>
                  </td>
                  <td className={figure}>{student.best ? `${student.best.passed}/${student.best.total}` : "–"}</td>
                  <td className={figure}>{student.best?.tokens ?? "–"}</td>
                  <td className={figure}>
                    {formatCount(student.spent)}
                    {shortage && <p className="font-medium text-danger text-xs">{short[shortage]}</p>}
                  </td>
                  <td className="w-8 text-right">
                    <IconButton
                      small
                      icon={UserX}
                      label={t.removeOne(name)}
                      onClick={() => setRemoving({ id: student.id, name })}
                    />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {showing && (
        <PersonaPair classId={board.id} students={pair} anonymous={anonymous} onClose={() => setShowing(false)} />
      )}
      {removing && (
        <Confirm
          action={t.removeOne(removing.name)}
          warning={t.removeWarning}
          onConfirm={() => api(`/api/classes/${board.id}/students/${removing.id}`, { method: "DELETE" })}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Card>
  );
}
