import { type ReactNode, useEffect } from "react";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { ClassSummary } from "@/lib/classroom/types";
import { useText } from "@/lib/client/locale";
import { useClasses, useTeaching } from "@/lib/client/queries/classes";
import { leadText } from "@/lib/client/translations/room";

/** Classes often share a title. */
const nameOf = ({ title, code }: ClassSummary): string => `${title} (${code})`;
const isOn = ({ status }: ClassSummary): boolean => status !== "ended";

/** Names the class that follows a lesson, and lets the teacher change it. */
export function LedClass(): ReactNode {
  const t = useText(leadText);
  const [id, setId] = useTeaching();
  const classes = useClasses().data?.filter(isOn) ?? [];
  if (classes.length === 0) return null;
  return (
    <Select
      aria-label={t.led}
      className="min-w-0 max-w-80"
      value={classes.some((room) => room.id === id) ? id : ""}
      onChange={({ target }) => {
        setId(target.value || undefined);
        // With the focus here, a clicker's arrows would choose another class.
        if ("presenting" in document.documentElement.dataset) target.blur();
      }}
    >
      {classes.map((room) => (
        <option key={room.id} value={room.id}>
          {t.leading(nameOf(room))}
        </option>
      ))}
      <option value="">{t.nobody}</option>
    </Select>
  );
}

/** A look at a board takes the lead only when no other class has it. */
export function LeadNotice({ id }: { id: string }): ReactNode {
  const t = useText(leadText);
  const [teaching, setTeaching] = useTeaching();
  const { data, isFetching } = useClasses();
  const other = data?.find((room) => room.id === teaching && room.id !== id && isOn(room));
  const isFree = data !== undefined && !isFetching && !other;
  useEffect(() => {
    if (isFree) setTeaching(id);
  }, [id, isFree, setTeaching]);
  if (!other) return null;
  const take = (
    <Button small onClick={() => setTeaching(id)}>
      {t.leadThis}
    </Button>
  );
  return <Notice actions={take}>{t.another(nameOf(other))}</Notice>;
}
