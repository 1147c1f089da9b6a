import { type Ref, useImperativeHandle } from "react";
import type { Take } from "@/lib/client/attachments/outgoing";
import { useText } from "@/lib/client/locale";
import { toast } from "@/lib/client/toasts";
import { attachmentText } from "@/lib/client/translations/attachments";
import type { LivePlan } from "./use-plan";

/** Gives whoever sends the question its attachments, or says why not. */
export function useTake(ref: Ref<Take>, plan: LivePlan, isReading = false, onTaken?: () => void): void {
  const t = useText(attachmentText);
  useImperativeHandle(ref, () => () => {
    if (isReading || plan.isLoading) return void toast(t.stillReading);
    const { planned, obstacle } = plan.planNow();
    if (obstacle || plan.lost.length > 0) return void toast(t.settleFirst);
    onTaken?.();
    return planned.map(({ attachment }) => attachment);
  });
}
