import type { ReactNode } from "react";
import type { RequestEvent } from "@/lib/agent/events";
import { useText } from "@/lib/client/locale";
import { replyText } from "@/lib/client/translations/reply";
import type { Role } from "@/lib/prompt/messages";

export const ROLE_COLOURS: Record<Role, string> = {
  system: "border-system text-system",
  user: "border-user text-user",
  assistant: "border-assistant text-assistant",
  tool: "border-tool text-tool",
};

export function RoleBlock({ speaker, children }: { speaker: Role; children: ReactNode }): ReactNode {
  const t = useText(replyText);
  return (
    <div className={`border-l-2 pl-2.5 ${ROLE_COLOURS[speaker]}`}>
      <p className="font-semibold">{t[speaker]}</p>
      <div className="wrap-anywhere whitespace-pre-wrap font-mono text-ink leading-relaxed">{children}</div>
    </div>
  );
}

export function TemplateDefault({ request }: { request: RequestEvent }): ReactNode {
  const t = useText(replyText);
  if (!request.templateSystem) return null;
  return (
    <p className="border-system border-l-2 border-dashed pl-2.5 text-muted leading-relaxed">
      {t.templateAdds} <q className="text-ink">{request.templateSystem}</q>
    </p>
  );
}

export function SentMessages({ request }: { request: RequestEvent }): ReactNode {
  return (
    <ol className="flex flex-col gap-3">
      {request.messages.map((message, index) => (
        <li key={index}>
          <RoleBlock speaker={message.role}>
            {message.tool_call_id && <p className="text-muted">{message.tool_call_id}</p>}
            {message.images?.map(({ url }, at) => (
              <p key={at} className="text-muted">
                [{/^data:([^;]*)/.exec(url)?.[1] ?? url}]
              </p>
            ))}
            {message.content.trimEnd()}
            {message.tool_calls?.map((call) => (
              <p key={call.id}>
                <span className="text-tool">{call.function.name}</span>({call.function.arguments}){" "}
                <span className="text-muted">{call.id}</span>
              </p>
            ))}
          </RoleBlock>
        </li>
      ))}
    </ol>
  );
}
