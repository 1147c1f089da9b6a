import { MessageSquareWarning, ShieldCheck, UserRoundX, Wrench } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Fold } from "@/components/rules/fold";
import { Checkbox } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import type { TurnRequest } from "@/lib/agent/input";
import { useText } from "@/lib/client/locale";
import { usePreview } from "@/lib/client/queries/preview";
import { publishText } from "@/lib/client/translations/publish";
import { Fact } from "./fact";
import { MessageList } from "./message-list";
import type { Proposal } from "./proposal";

function LivePrompt({ persona }: { persona: string }): ReactNode {
  const request = useMemo(
    (): TurnRequest => ({ persona: `${persona}@published`, channel: "web", messages: [{ role: "user", content: "" }] }),
    [persona],
  );
  return (
    <Loaded query={usePreview(request)}>
      {({ messages }) => <MessageList messages={messages.filter(({ content }) => content)} />}
    </Loaded>
  );
}

function GrantBoxes({ outlook: { usable }, grants, setGrants }: Proposal): ReactNode {
  const t = useText(publishText);
  if (usable.length === 0) return t.noTools;
  return (
    <>
      {t.toolsOff}
      <fieldset className="mt-2 min-w-0 rounded-xl border px-3 pb-2">
        <legend className="px-1 font-medium">{t.grants}</legend>
        <div className="grid gap-x-4 sm:grid-cols-2">
          {usable.map((grant) => (
            <Checkbox
              key={grant}
              checked={grants.includes(grant)}
              onChange={({ target }) =>
                setGrants(target.checked ? [...grants, grant] : grants.filter((other) => other !== grant))
              }
            >
              {t[grant]}
            </Checkbox>
          ))}
        </div>
        <p className="pt-1 text-muted text-xs leading-relaxed">{t.grantsHint}</p>
      </fieldset>
    </>
  );
}

interface FactsProps {
  proposal?: Proposal;
  /** Absent while it is off the air. */
  live?: { persona: string; release: number };
}

/** What a stranger gets of the persona, and what they do not. */
export function PromptFacts({ proposal, live }: FactsProps): ReactNode {
  const t = useText(publishText);
  const outlook = proposal?.outlook;
  return (
    <>
      <Fact icon={MessageSquareWarning}>{t.mayRepeat}</Fact>
      <Fact icon={UserRoundX}>
        {t.ownerStaysOut}
        {(live || outlook) && (
          <Fold title={live ? t.readLivePrompt : t.readPrompt}>
            {live ? (
              <LivePrompt key={live.release} persona={live.persona} />
            ) : (
              <MessageList messages={outlook?.messages ?? []} />
            )}
          </Fold>
        )}
      </Fact>
      {proposal && (
        <Fact icon={Wrench}>
          <GrantBoxes {...proposal} />
        </Fact>
      )}
      {(outlook?.live ?? outlook)?.isGuarded && <Fact icon={ShieldCheck}>{t.guarded}</Fact>}
    </>
  );
}
