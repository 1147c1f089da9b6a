import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { switchText } from "@/lib/client/translations/editor-switches";
import { sendingText } from "@/lib/client/translations/sending";
import type { PersonaSettings } from "@/lib/persona/format";
import { SENDING_TOOLS } from "@/lib/persona/sending-tools";
import { GRANTS, type Grant, TOOL_NAMES } from "@/lib/persona/tool-names";

function grantShown({ tools, skills, teams }: PersonaSettings, name: string): Grant {
  const isImplied = (name === "load_skill" && skills.length > 0) || (name === "workflow_run" && teams.length > 0);
  return tools[name] ?? (isImplied ? "default" : (tools.all ?? "deny"));
}

export function ToolGrants({
  settings,
  onChange,
}: {
  settings: PersonaSettings;
  onChange(name: string, grant: Grant): void;
}): ReactNode {
  const t = useText(switchText);
  const { byName, asksFirst } = useText(sendingText);
  const row = (name: string, shown: Grant, byDefault: string): ReactNode => (
    <div key={name} className="contents">
      <span className="truncate font-mono text-xs">{name}</span>
      <Select
        aria-label={name}
        className="h-7! text-xs"
        value={shown}
        onChange={(event) => onChange(name, event.target.value as Grant)}
      >
        {GRANTS.map((grant) => (
          <option key={grant} value={grant}>
            {grant === "default" ? byDefault : t[grant]}
          </option>
        ))}
      </Select>
    </div>
  );
  return (
    <details className="py-1">
      <summary className="w-fit rounded text-xs">{t.permissions}</summary>
      <div className="grid grid-cols-[1fr_auto] items-center gap-1 pt-1">
        {TOOL_NAMES.map((name) => row(name, grantShown(settings, name), t.default))}
        <p className="col-span-2 pt-2 text-muted text-xs">{byName}</p>
        {SENDING_TOOLS.map((name) => row(name, settings.tools[name] ?? "deny", asksFirst))}
      </div>
    </details>
  );
}
