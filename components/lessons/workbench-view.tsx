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
  cell?: Cell;
  hidden: boolean;
  onEdit(experiment: WorkbenchExperiment): void;
  onReplyTaken(): void;
}

export function WorkbenchView({ experiment, cell, hidden, onEdit, onReplyTaken }: WorkbenchProps): ReactNode {
  const t = useText(workbenchText);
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
        <CellReply cell={cell} hidden={hidden} />
        <div className="text-[0.8em] empty:hidden">{request && <TemplateDefault request={request} />}</div>
        <SentFold cell={shown} />
        {shown?.content && shown.outcome !== "streaming" && (
          <Button small icon={ListPlus} className="self-start" onClick={() => takeReply(shown.content)}>
            {t.addReply}
          </Button>
        )}
      </section>
    </div>
  );
}
