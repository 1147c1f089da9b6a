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
import { compareText } from "@/lib/client/translations/compare";
import { newId } from "@/lib/text/ids";

function OneColumn({ column, columns }: { column: Column; columns: readonly Column[] }): ReactNode {
  const t = useText(compareText);
  const locale = useLocale();
  const place = columns.indexOf(column) + 1;
  const hasDraft = useDraft(column.personaId) !== undefined;
  const change = (next: Partial<Column>): void =>
    setColumns(columns.map((other) => (other === column ? { ...column, ...next, id: newId() } : other)));
  return (
    <div className="flex min-w-0 flex-wrap content-start items-center gap-1.5">
      <PersonaPicker
        label={t.personaOf(place)}
        className="w-28 flex-auto font-medium"
        value={column.personaId}
        onChange={(personaId) => change({ personaId, draft: false, past: undefined })}
      />
      <ModelPicker
        label={t.modelOf(place)}
        className="w-28 flex-auto"
        value={column.model}
        onChange={(model) => change({ model })}
      />
      {columns.length > 2 && (
        <IconButton
          small
          icon={X}
          label={t.removeColumn(place)}
          onClick={() => setColumns(columns.filter((other) => other !== column))}
        />
      )}
      {column.past && (
        <div className="w-full text-xs">
          <Checkbox checked onChange={() => change({ past: undefined })}>
            {t.pastVersion(formatMoment(column.past.seenAt, locale))}
          </Checkbox>
        </div>
      )}
      {hasDraft && !column.past && (
        <div className="w-full text-xs">
          <Checkbox checked={column.draft ?? false} onChange={(event) => change({ draft: event.target.checked })}>
            {t.useDraft}
          </Checkbox>
        </div>
      )}
    </div>
  );
}

export function ColumnSettings({ columns }: { columns: readonly Column[] }): ReactNode {
  return (
    <div className="grid grid-cols-2 gap-3 md:auto-cols-fr md:grid-flow-col md:grid-cols-none">
      {columns.map((column, index) => (
        <OneColumn key={index} column={column} columns={columns} />
      ))}
    </div>
  );
}
