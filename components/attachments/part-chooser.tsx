import { type ReactNode, useId, useMemo, useState } from "react";
import { Input } from "@/components/ui/field";
import type { TextAttachment } from "@/lib/chat/attachment-types";
import { describeUnits, firstThatFit, parseUnits, type Span, unitStarts } from "@/lib/chat/excerpts";
import type { Pending } from "@/lib/client/attachments/held";
import { useText } from "@/lib/client/locale";
import { attachmentText } from "@/lib/client/translations/attachments";

/** Where the model's context is unknown, or already taken by other files. */
const USUAL_TOKENS = 4000;

/** `room` is in our estimate's tokens. */
export function firstPages(file: TextAttachment, room: number | undefined): Span[] {
  return firstThatFit(file, unitStarts(file), room && room > 0 ? room * 0.95 : USUAL_TOKENS);
}

function UnitsField({
  file,
  spans,
  onChange,
}: {
  file: TextAttachment;
  spans: Span[];
  onChange(spans: Span[]): void;
}): ReactNode {
  const t = useText(attachmentText);
  const starts = useMemo(() => unitStarts(file), [file]);
  const [typed, setTyped] = useState(() => describeUnits(spans, starts));
  const parse = (text: string): Span[] | undefined => parseUnits(text, starts, file.text.length);
  const [hintId, isWrong] = [useId(), !parse(typed)];
  return (
    <div className="ml-6 flex flex-wrap items-center gap-x-3 gap-y-1">
      <Input
        data-autofocus
        aria-label={file.pageStarts ? t.choosePages : t.chooseLines}
        aria-describedby={hintId}
        aria-invalid={isWrong}
        className="w-44"
        maxLength={500}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          const chosen = parse(target.value);
          if (chosen) onChange(chosen);
        }}
      />
      <span id={hintId} className={`text-xs ${isWrong ? "text-danger" : "text-muted"}`}>
        {t.unitsHint(starts.length)}
      </span>
    </div>
  );
}

interface PartChooserProps {
  file: TextAttachment;
  part: Pending["part"];
  room?: number;
  onChange(part: Pending["part"]): void;
}

export function PartChooser({ file, part, room, onChange }: PartChooserProps): ReactNode {
  const t = useText(attachmentText);
  const group = useId();
  const option = (label: string, isChosen: boolean, choose: () => void): ReactNode => (
    <label className="flex min-h-7 items-center gap-2">
      <input type="radio" name={group} className="size-4 shrink-0" checked={isChosen} onChange={choose} />
      {label}
    </label>
  );
  return (
    <fieldset className="flex flex-col gap-0.5 text-sm">
      <legend className="mb-1 font-medium">{t.whatToSend}</legend>
      {option(t.whole, !part, () => onChange(undefined))}
      {option(t.passages, part === "passages", () => onChange("passages"))}
      {option(file.pageStarts ? t.somePages : t.someLines, Array.isArray(part), () => onChange(firstPages(file, room)))}
      {Array.isArray(part) && <UnitsField file={file} spans={part} onChange={onChange} />}
    </fieldset>
  );
}
