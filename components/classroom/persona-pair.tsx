import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import type { StudentStanding } from "@/lib/classroom/types";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useStudentTexts } from "@/lib/client/queries/classes";
import { studentText, teacherText } from "@/lib/client/translations/classroom";
import { commonText } from "@/lib/client/translations/common";
import { estimateTokens } from "@/lib/prompt/tokens";
import { splitFrontMatter } from "@/lib/text/front-matter";

interface PairProps {
  classId: string;
  students: StudentStanding[];
  anonymous: boolean;
  onClose(): void;
}

/** Text only: running a student's persona here would lend it the teacher's tools. */
export function PersonaPair({ classId, students, anonymous, onClose }: PairProps): ReactNode {
  const t = useText(teacherText);
  const { score } = useText(studentText);
  const { tokens } = useText(commonText);
  const query = useStudentTexts(
    classId,
    students.map(({ id }) => id),
  );
  const [entries, setEntries] = useState(students.every(({ best }) => best));
  return (
    <Dialog title={t.twoPersonas} shape="screen" onClose={onClose}>
      {students.some(({ best }) => best) && (
        <Checkbox checked={entries} onChange={(event) => setEntries(event.target.checked)}>
          {t.showEntries}
        </Checkbox>
      )}
      <Loaded query={query}>
        {(texts) => (
          <div className="grid gap-4 md:grid-cols-2 md:text-2xl">
            {students.map(({ id, nickname, best }, index) => {
              const { body } = splitFrontMatter(texts[index]?.[entries ? "bestSource" : "source"] ?? t.noEntry);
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
        )}
      </Loaded>
    </Dialog>
  );
}
