import { Columns2, UserX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { Card } from "@/components/ui/page";
import type { Board, StudentStanding } from "@/lib/classroom/types";
import { api } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { studentText, teacherText } from "@/lib/client/translations/classroom";
import { commonText } from "@/lib/client/translations/common";
import { estimateTokens } from "@/lib/prompt/tokens";
import { splitFrontMatter } from "@/lib/text/front-matter";

/** Text only: running a student's persona here would lend it the teacher's tools. */
function Pair({
  students,
  anonymous,
  onClose,
}: {
  students: StudentStanding[];
  anonymous: boolean;
  onClose(): void;
}): ReactNode {
  const t = useText(teacherText);
  const { score } = useText(studentText);
  const { tokens } = useText(commonText);
  const [entries, setEntries] = useState(students.every(({ bestSource }) => bestSource));
  return (
    <Dialog title={t.twoPersonas} shape="screen" onClose={onClose}>
      {students.some(({ bestSource }) => bestSource) && (
        <Checkbox checked={entries} onChange={(event) => setEntries(event.target.checked)}>
          {t.showEntries}
        </Checkbox>
      )}
      <div className="grid gap-4 md:grid-cols-2 md:text-2xl">
        {students.map(({ id, nickname, source, best, bestSource }, index) => {
          const { body } = splitFrontMatter((entries ? bestSource : source) ?? t.noEntry);
          return (
            <section key={id} className="min-w-0 rounded-2xl border bg-raised p-[1em]">
              <h3 className="font-semibold">{anonymous ? t.anonymous("AB".charAt(index)) : nickname}</h3>
              <p className="mb-[0.8em] text-[0.8em] text-muted">
                {entries
                  ? best && score(best.passed, best.total, best.tokens)
                  : tokens(formatCount(estimateTokens(body), true))}
              </p>
              <p className="wrap-anywhere whitespace-pre-wrap border-system border-l-3 pl-[0.7em] leading-relaxed">
                {body}
              </p>
            </section>
          );
        })}
      </div>
    </Dialog>
  );
}

export function Standings({ board }: { board: Board }): ReactNode {
  const t = useText(teacherText);
  const [picked, setPicked] = useState<string[]>([]);
  const [anonymous, setAnonymous] = useState(false);
  const [showing, setShowing] = useState(false);
  const [removing, setRemoving] = useState<StudentStanding>();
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
              return (
                <tr key={student.id} className="border-t">
                  <td className="wrap-anywhere py-1">
                    <Checkbox checked={picked.includes(student.id)} onChange={() => toggle(student.id)}>
                      {name}
                    </Checkbox>
                  </td>
                  <td className={figure}>{student.best ? `${student.best.passed}/${student.best.total}` : "–"}</td>
                  <td className={figure}>{student.best?.tokens ?? "–"}</td>
                  <td className={figure}>{formatCount(student.spent)}</td>
                  <td className="w-8 text-right">
                    <IconButton small icon={UserX} label={t.removeOne(name)} onClick={() => setRemoving(student)} />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {showing && <Pair students={pair} anonymous={anonymous} onClose={() => setShowing(false)} />}
      {removing && (
        <Confirm
          action={t.removeOne(removing.nickname)}
          warning={t.removeWarning}
          onConfirm={() => api(`/api/classes/${board.id}/students/${removing.id}`, { method: "DELETE" })}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Card>
  );
}
