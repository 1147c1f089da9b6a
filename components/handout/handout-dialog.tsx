import { useQuery } from "@tanstack/react-query";
import { Download, Printer } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { toWireError } from "@/lib/client/api";
import { download } from "@/lib/client/download";
import { useLocale, useText } from "@/lib/client/locale";
import { useTeaching } from "@/lib/client/queries/classes";
import { handoutText } from "@/lib/client/translations/handout";
import { type Gathered, gather, type Subject } from "./gather";
import { printFile, writeFile } from "./write-file";

function Contents({ gathered: { steps, sieges, room, missing } }: { gathered: Gathered }): ReactNode {
  const t = useText(handoutText);
  const voted = steps.filter(({ votes }) => Array.isArray(votes) && votes.some(Boolean)).length;
  const replies = steps.flatMap(({ runs }) => runs).flatMap((run) => run.replies).length;
  const unrun = steps.filter(({ experiment, runs }) => experiment && runs.length === 0).length;
  const lines = [
    steps.length > 0 && t.steps(steps.length),
    room && voted > 0 && t.votesOf(voted, room.title),
    replies > 0 && t.replies(replies),
    sieges.length > 0 && t.sieges(sieges.length, sieges.flatMap(({ breaches }) => breaches).length),
  ].flatMap((line) => line || []);
  return (
    <>
      <div className="flex flex-col gap-2 leading-relaxed">
        <p>{t.holds}</p>
        <ul className="wrap-anywhere list-disc pl-5">
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
        <p className="text-muted">{t.noNotes}</p>
      </div>
      {unrun > 0 && <Notice>{t.unrun(unrun)}</Notice>}
      {missing ? <Notice tone="warning">{t.missing(missing)}</Notice> : null}
    </>
  );
}

export function HandoutDialog({ subject, onClose }: { subject: Subject; onClose(): void }): ReactNode {
  const t = useText(handoutText);
  const locale = useLocale();
  const [led] = useTeaching();
  const [withNames, setWithNames] = useState(false);
  const [fault, setFault] = useState<string>();
  const query = useQuery({
    queryKey: ["handout", subject, led, locale],
    queryFn: () => gather(subject, { led, locale, withNames: false }),
    gcTime: 0,
    staleTime: 0,
  });

  // Gathered anew, since the class goes on while this is open, and only now may names be asked for.
  async function make(way: "file" | "paper"): Promise<void> {
    setFault(undefined);
    try {
      const handout = await gather(subject, { led, locale, withNames });
      const title = t.fileName(handout.title);
      if (way === "paper") await printFile(handout, title, locale);
      else download(`${title}.html`, await writeFile(handout, title, locale), "text/html");
    } catch (error) {
      setFault(toWireError(error).message);
    }
  }

  return (
    <Dialog title={t.handout} onClose={onClose}>
      <Loaded query={query}>
        {(gathered) =>
          gathered.steps.length + gathered.sieges.length === 0 ? (
            <p className="text-muted leading-relaxed">{"classId" in subject ? t.emptyClass : t.emptyPlan}</p>
          ) : (
            <>
              <Contents gathered={gathered} />
              {gathered.hasNames && (
                <div>
                  <Checkbox checked={withNames} onChange={({ target }) => setWithNames(target.checked)}>
                    {t.names}
                  </Checkbox>
                  <p className="pl-6 text-muted text-xs leading-relaxed">{t.namesHint}</p>
                </div>
              )}
              {fault && <Notice tone="error">{fault}</Notice>}
              <div className="flex justify-end gap-2">
                <Button icon={Printer} onClick={() => make("paper")}>
                  {t.print}
                </Button>
                <Button look="primary" icon={Download} onClick={() => make("file")}>
                  {t.download}
                </Button>
              </div>
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
