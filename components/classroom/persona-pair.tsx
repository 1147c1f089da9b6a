import { type ReactNode, useState } from "react";
import { ROLE_COLOURS } from "@/components/reply/sent-messages";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import type { SentPersona, StudentStanding } from "@/lib/classroom/types";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { useStudentTexts } from "@/lib/client/queries/classes";
import { studentText, teacherText } from "@/lib/client/translations/classroom";
import { commonText } from "@/lib/client/translations/common";
import { replyText } from "@/lib/client/translations/reply";
import { entryText } from "@/lib/client/translations/room";

function Sent({ persona: { messages, tools } }: { persona: SentPersona }): ReactNode {
  const t = useText(entryText);
  const roles = useText(replyText);
  return (
    <div className="flex flex-col gap-[0.5em]">
      {messages.map(({ role, content }, index) => (
        <div key={index} className={`border-l-3 pl-[0.7em] ${ROLE_COLOURS[role]}`}>
          <p className="font-semibold text-[0.7em]">{roles[role]}</p>
          <p className="wrap-anywhere whitespace-pre-wrap text-ink leading-relaxed">{content}</p>
        </div>
      ))}
      {tools.length > 0 && <p className={`border-l-3 pl-[0.7em] ${ROLE_COLOURS.tool}`}>{t.tools(tools.join(", "))}</p>}
    </div>
  );
}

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
              const sent = texts[index]?.[entries ? "bestSource" : "source"];
              return (
                <section key={id} className="min-w-0 rounded-2xl border bg-raised p-[1em]">
                  <h3 className="wrap-anywhere min-w-0 font-semibold">
                    {anonymous ? t.anonymous("AB".charAt(index)) : nickname}
                  </h3>
                  <p className="mb-[0.8em] text-[0.8em] text-muted">
                    {sent &&
                      (entries && best
                        ? score(best.passed, best.total, best.tokens)
                        : tokens(formatCount(sent.tokens)))}
                  </p>
                  {sent ? <Sent persona={sent} /> : <p className="text-muted">{t.noEntry}</p>}
                </section>
              );
            })}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
