import { type ComponentProps, type ReactNode, useState } from "react";
import { Field, Input } from "@/components/ui/field";
import { MAX_TITLE } from "@/lib/classroom/own-lessons/types";
import { MAX_PERIOD, type Plan } from "@/lib/classroom/plans/format";
import { useText } from "@/lib/client/locale";
import { changePlan } from "@/lib/client/queries/plans";
import { toast, toastError } from "@/lib/client/toasts";
import { ownLessonText } from "@/lib/client/translations/lesson-editor";
import { planText } from "@/lib/client/translations/plans";

type SavedProps = ComponentProps<"input"> & { saved: string; onSave(text: string): Promise<void> | void };

/** Saves on Enter and on leaving. What could not be saved stays in the box. */
function SavedInput({ saved, onSave, ...props }: SavedProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const save = async (): Promise<void> => {
    if (typed !== undefined && typed !== saved) await onSave(typed.trim());
    setTyped((now) => (now === typed ? undefined : now));
  };
  return (
    <Input
      {...props}
      value={typed ?? saved}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={() => save().catch(toastError)}
      onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && save().catch(toastError)}
    />
  );
}

export function PlanSettings({ plan: { id, title, period } }: { plan: Plan }): ReactNode {
  const t = useText(planText);
  const words = useText(ownLessonText);
  const savePeriod = (text: string): Promise<void> | void => {
    const minutes = text ? Number(text.normalize("NFKC")) : undefined;
    const isWrong = minutes !== undefined && !(Number.isInteger(minutes) && minutes >= 1 && minutes <= MAX_PERIOD);
    return isWrong ? toast(t.badPeriod(MAX_PERIOD)) : changePlan(id, () => ({ period: minutes }));
  };
  return (
    <div className="flex flex-wrap gap-3">
      <Field label={words.title} className="flex-1 basis-60">
        {(control) => (
          <SavedInput
            {...control}
            maxLength={MAX_TITLE}
            saved={title}
            onSave={(text) => changePlan(id, () => (text ? { title: text } : {}))}
          />
        )}
      </Field>
      <Field label={t.period}>
        {(control) => <SavedInput {...control} inputMode="numeric" saved={String(period ?? "")} onSave={savePeriod} />}
      </Field>
    </div>
  );
}
