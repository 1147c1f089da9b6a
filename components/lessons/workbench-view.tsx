import { ListPlus } from "lucide-react";
import type { ReactNode } from "react";
import { TemplateDefault } from "@/components/reply/sent-messages";
import { Button } from "@/components/ui/button";
import type { ListedMessage, WorkbenchExperiment } from "@/lib/classroom/lesson-format";
import { useText } from "@/lib/client/locale";
import { workbenchText } from "@/lib/client/translations/workbench";
import { CellReply } from "./cell-reply";
import { COLUMN, SentFold } from "./columns-view";
import type { Cell } from "./experiments";
import { MessageList } from "./message-list";

interface WorkbenchProps {
  experiment: WorkbenchExperiment;
  /** Its two replies are to the whole list and to the cut one. */
  isStaged: boolean;
  cells?: Cell[];
  hidden: boolean;
  onEdit(experiment: WorkbenchExperiment): void;
  onReplyTaken(): void;
}

export function WorkbenchView({
  experiment,
  isStaged,
  cells,
  hidden,
  onEdit,
  onReplyTaken,
}: WorkbenchProps): ReactNode {
  const t = useText(workbenchText);
  const isPair = isStaged && !hidden;
  const cell = cells?.[isStaged ? 1 : 0];
  const shown = hidden ? undefined : cell;
  const request = shown?.requests?.[0];
  const setMessages = (messages: ListedMessage[]): void => onEdit({ ...experiment, messages });
  const takeReply = (content: string): void => {
    setMessages([...experiment.messages, { role: "assistant", content, off: false }]);
    onReplyTaken();
  };
  return (
    <div className="grid grid-cols-1 items-start gap-[1em] lg:grid-cols-[minmax(0,2fr)_minmax(0,1fr)]">
      <MessageList messages={experiment.messages} onChange={setMessages} />
      <section aria-label={t.reply} data-testid="cell" className={COLUMN}>
        {isPair && (
          <>
            <h3 className="font-semibold">{t.wholeList}</h3>
            <CellReply cell={cells?.[0]} hidden={false} />
            <h3 className="border-t pt-[0.6em] font-semibold">{t.without(experiment.then_off ?? [])}</h3>
          </>
        )}
        <CellReply cell={cell} hidden={hidden} />
        <div className="text-[0.8em] empty:hidden">{request && <TemplateDefault request={request} />}</div>
        <SentFold cell={shown} />
        {shown?.content && shown.outcome !== "streaming" && (
          <Button
            small
            icon={ListPlus}
            className={`self-start ${isPair ? "in-data-presenting:hidden" : ""}`}
            onClick={() => takeReply(shown.content)}
          >
            {t.addReply}
          </Button>
        )}
      </section>
    </div>
  );
}
