import { Columns2, FileText } from "lucide-react";
import type { ReactNode } from "react";
import { Avatar } from "@/components/persona/avatar";
import { RestoreButton } from "@/components/persona/restore-button";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import type { Chat } from "@/lib/chat/types";
import { useRole } from "@/lib/client/actor";
import { offline } from "@/lib/client/api";
import { ask } from "@/lib/client/chat/send";
import { updateChat } from "@/lib/client/chat/store";
import { useLocale, useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { usePersonas } from "@/lib/client/queries/personas";
import { useLocal } from "@/lib/client/storage/local";
import { toastError } from "@/lib/client/toasts";
import { chatText } from "@/lib/client/translations/chat";
import { replyText } from "@/lib/client/translations/reply";
import { DEFAULT_PERSONA, type PersonaSummary } from "@/lib/persona/types";
import { Greeting } from "./greeting";

const CHINESE_TWIN = "alex-zh";

interface WelcomeProps {
  chat: Chat;
  onShowPersona(): void;
}

function Introduction({ chat, persona, onShowPersona }: WelcomeProps & { persona: PersonaSummary }): ReactNode {
  const t = useText(chatText);
  const go = useGo();
  const locale = useLocale();
  const isStudent = useRole() === "student";
  // A student's message starts no team and expands no skill.
  const starters = [...new Set(persona.starters)].filter((starter) => !(isStudent && /^[@/]/.test(starter)));
  const compare = async (): Promise<void> => {
    const [{ compareWithout }, { runStandardQuestions }] = await Promise.all([
      import("@/lib/client/compare/store"),
      import("@/lib/client/compare/ask"),
    ]).catch(() => Promise.reject(offline()));
    await compareWithout(persona.id, chat.model);
    runStandardQuestions(locale);
    go("/compare");
  };
  return (
    <>
      <div className="flex items-center gap-4">
        <Avatar persona={persona} className="size-14 text-2xl" />
        <div className="min-w-0">
          <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight">{persona.name}</h1>
          <p className="wrap-anywhere line-clamp-3 text-[15px] text-muted">{persona.description}</p>
        </div>
      </div>
      {persona.error && (
        <Notice tone="error" actions={<RestoreButton error={persona.error} />}>
          {persona.error.message}
        </Notice>
      )}
      <Greeting personaId={persona.id} />
      <div className="flex flex-col gap-2 empty:hidden">
        {starters.slice(0, 4).map((starter) => (
          <button
            key={starter}
            type="button"
            onClick={() => ask(chat.id, null, starter)}
            className="wrap-anywhere rounded-xl border bg-raised px-4 py-2.5 text-left text-[15px] hover:bg-hover"
          >
            {starter}
          </button>
        ))}
      </div>
      <div className="flex flex-col gap-3">
        <p className="text-muted">{t.personaLead}</p>
        <div className="flex flex-wrap gap-2">
          <Button look="primary" icon={Columns2} onClick={() => compare().catch(toastError)}>
            {t.compare}
          </Button>
          <Button look="quiet" icon={FileText} onClick={onShowPersona}>
            {t.soul}
          </Button>
        </div>
      </div>
    </>
  );
}

/** Shown to a reader of Chinese until they have chosen any persona. A student stays with their own. */
function TwinOffer({ chat, personas }: { chat: Chat; personas: PersonaSummary[] }): ReactNode {
  const t = useText(chatText);
  const [chosen] = useLocal("persona");
  const isOwner = useRole() === "owner";
  const isFor = useLocale() === "zh" && isOwner && !chosen && chat.personaId === DEFAULT_PERSONA;
  if (!isFor || !personas.some(({ id }) => id === CHINESE_TWIN)) return null;
  const accept = (
    <Button small onClick={() => updateChat(chat.id, { personaId: CHINESE_TWIN })}>
      {t.useChineseTwin}
    </Button>
  );
  return <Notice actions={accept}>{t.chineseTwin}</Notice>;
}

export function Welcome(props: WelcomeProps): ReactNode {
  const t = useText(chatText);
  const { noPersona } = useText(replyText);
  const { personaId } = props.chat;
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex w-full max-w-xl flex-col gap-6 px-4 py-6">
        <Loaded query={usePersonas()}>
          {(personas) => {
            const persona = personas.find(({ id }) => id === personaId);
            return (
              <>
                <TwinOffer chat={props.chat} personas={personas} />
                {persona ? (
                  <Introduction {...props} persona={persona} />
                ) : (
                  <div>
                    <h1 className="font-semibold text-2xl tracking-tight">{personaId ?? noPersona}</h1>
                    <p className="mt-1 text-[15px] text-muted">{personaId ? t.personaGone : t.bareLead}</p>
                  </div>
                )}
              </>
            );
          }}
        </Loaded>
      </div>
    </div>
  );
}
