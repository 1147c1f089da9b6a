import { X } from "lucide-react";
import type { ReactNode } from "react";
import { PersonaPicker } from "@/components/persona/persona-picker";
import { ModelPicker } from "@/components/settings/model-picker";
import { IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import type { Column } from "@/lib/chat/comparison";
import { formatMoment } from "@/lib/client/compare/moment";
import { setColumns } from "@/lib/client/compare/store";
import { useDraft } from "@/lib/client/drafts";
import { useLocale, useText } from "@/lib/client/locale";
import { findPersona, usePersonas } from "@/lib/client/queries/personas";
import { referenceIn } from "@/lib/client/queries/reference";
import { chatText } from "@/lib/client/translations/chat";
import { compareText } from "@/lib/client/translations/compare";
import { publishedNameText } from "@/lib/client/translations/published-name";
import { newId } from "@/lib/text/ids";
import { CARD } from "./cell-card";
import { columnGrid } from "./row-view";

interface ColumnProps {
  column: Column;
  columns: readonly Column[];
}

function change({ column, columns }: ColumnProps, next: Partial<Column>): void {
  setColumns(columns.map((other) => (other === column ? { ...column, ...next, id: newId() } : other)));
}

function Pickers(props: ColumnProps): ReactNode {
  const t = useText(compareText);
  const { column, columns } = props;
  const place = columns.indexOf(column) + 1;
  return (
    <>
      <PersonaPicker
        borderless
        withPublished
        label={t.personaOf(place)}
        className="max-w-48"
        value={column.personaId}
        onChange={(personaId) => change(props, { personaId, draft: false, past: undefined })}
      />
      <ModelPicker
        borderless
        label={t.modelOf(place)}
        className="ms-auto max-w-44"
        value={column.model}
        onChange={(model) => change(props, { model })}
      />
      {columns.length > 2 && (
        <IconButton
          small
          icon={X}
          label={t.removeColumn(place)}
          onClick={() => setColumns(columns.filter((other) => other !== column))}
        />
      )}
    </>
  );
}

/** Shown only where the persona has another text than its saved one. */
function TextChoice(props: ColumnProps): ReactNode {
  const t = useText(compareText);
  const locale = useLocale();
  const { past, draft = false, personaId } = props.column;
  const hasDraft = useDraft(personaId) !== undefined;
  if (!past && !hasDraft) return null;
  return (
    <div className="whitespace-nowrap text-xs">
      <Checkbox
        checked={past !== undefined || draft}
        onChange={() => change(props, past ? { past: undefined } : { draft: !draft })}
      >
        {past ? t.pastVersion(formatMoment(past.seenAt, locale)) : t.useDraft}
      </Checkbox>
    </div>
  );
}

/** The columns before any question: cards whose headers choose. */
export function ColumnCards({ columns }: { columns: readonly Column[] }): ReactNode {
  const t = useText(compareText);
  const { personaGone } = useText(chatText);
  const { notPublished } = useText(publishedNameText);
  const personas = usePersonas().data;
  const describe = (personaId: string): string | undefined => {
    const persona = findPersona(personas, personaId);
    if (persona || !personas) return persona?.description;
    const reference = referenceIn(
      personas.map(({ id }) => id),
      personaId,
    );
    return reference ? (reference.isPublished ? notPublished : undefined) : personaGone;
  };
  return (
    <div className={columnGrid(columns.length)}>
      {columns.map((column, index) => (
        <div key={index} className={CARD}>
          <div className="flex items-center border-b p-1.5">
            <Pickers column={column} columns={columns} />
          </div>
          <div className="flex flex-col gap-1 px-4 py-3">
            <p className="wrap-anywhere line-clamp-4 text-[0.93em] text-muted leading-relaxed">
              {column.personaId ? describe(column.personaId) : t.fallback}
            </p>
            <TextChoice column={column} columns={columns} />
          </div>
        </div>
      ))}
    </div>
  );
}

/** The same choices once there are replies. They stand by the composer, since they touch only what is asked next. */
export function NextColumns({ columns }: { columns: readonly Column[] }): ReactNode {
  const t = useText(compareText);
  return (
    <fieldset
      aria-label={t.next}
      className="relative flex min-w-0 items-center gap-1.5 overflow-x-auto p-0.5 md:flex-wrap"
    >
      <span aria-hidden className="shrink-0 ps-1 text-muted text-xs">
        {t.ask}
      </span>
      {columns.map((column, index) => (
        <div key={index} className="flex shrink-0 items-center rounded-xl bg-panel text-[13px] has-[input]:pe-2.5">
          <Pickers column={column} columns={columns} />
          <TextChoice column={column} columns={columns} />
        </div>
      ))}
    </fieldset>
  );
}
