import { memo, type ReactNode } from "react";
import type { Member } from "@/lib/chat/steps";
import { useText } from "@/lib/client/locale";
import { toolText } from "@/lib/client/translations/tools";
import { RichText } from "./rich-text";

/** What `spawn` calls a member that the model gave no label. */
const UNNAMED = "sub-agent";

/** Open while the turn runs, so that members are seen at work, and folded once the closing answer stands. */
const MemberView = memo(function MemberView({ member, live }: { member: Member; live: boolean }): ReactNode {
  const t = useText(toolText);
  const { name, state, text, used, error } = member;
  const isCutOff = !live && (state === "running" || state === "waiting");
  const tools = used.map((tool) => t.used(tool.name, t[tool.status])).join(" · ");
  return (
    <details data-testid="member" open={live || Boolean(error)} className="border-t px-3 py-2">
      <summary className="rounded">
        <span className="wrap-anywhere mr-2 font-medium">{name === UNNAMED ? t.subAgent : name}</span>
        <span className={state === "failed" || state === "blocked" ? "text-danger" : "text-muted"}>
          {t[isCutOff ? "unfinished" : state]}
        </span>
      </summary>
      <div className="flex flex-col gap-1 pt-1">
        {tools && <p className="font-mono text-tool">{tools}</p>}
        <RichText text={text} streaming={live && state === "running"} />
        {error && <p className="wrap-anywhere text-danger">{error}</p>}
      </div>
    </details>
  );
});

export function MemberList({ members, live }: { members: readonly Member[]; live: boolean }): ReactNode {
  return members.map((member) => <MemberView key={member.name} member={member} live={live} />);
}
