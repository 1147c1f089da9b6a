import { ArrowUp, Columns2, FileText, Footprints } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { Avatar } from "@/components/persona/avatar";
import { RestoreButton } from "@/components/persona/restore-button";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { useMinWidth } from "@/components/ui/use-media";
import type { Chat } from "@/lib/chat/types";
import { useRole } from "@/lib/client/actor";
import { offline } from "@/lib/client/api";
import { ask } from "@/lib/client/chat/send";
import { updateChat } from "@/lib/client/chat/store";
import { attachedKey, composerKey } from "@/lib/client/chat/unsent";
import { setGuide, useGuide } from "@/lib/client/guide";
import { enterEditor } from "@/lib/client/inspector/panel";
import { useLocale, useText } from "@/lib/client/locale";
import { useGo } from "@/lib/client/navigation";
import { findPersona, usePersonas } from "@/lib/client/queries/personas";
import { readLocal, useLocal, writeLocal } from "@/lib/client/storage/local";
import { toastError } from "@/lib/client/toasts";
import { chatText } from "@/lib/client/translations/chat";
import { guideText } from "@/lib/client/translations/guide";
import { publishedNameText } from "@/lib/client/translations/published-name";
import { replyText } from "@/lib/client/translations/reply";
import { DEFAULT_PERSONA, fileNameOf, type PersonaSummary } from "@/lib/persona/types";
import { FileCard } from "./file-card";
import { Greeting } from "./greeting";

const CHINESE_TWIN = "alex-zh";
/** From this width on, the editor stands beside the chat. */
const ROOM_FOR_FILE = 900;

interface WelcomeProps {
  chat: Chat;
  onShowPersona(): void;
}

/** With attachments waiting, a starter goes into the composer, so that they go with it. */
function start(chat: Chat, starter: string): void {
  const key = composerKey(chat);
  if (readLocal(attachedKey(key))) writeLocal(key, (readLocal<string>(key) ?? "") + starter);
  else void ask(chat.id, null, starter);
}

/** Brings back a guide that was hidden or finished. */
function GuideButton(): ReactNode {
  const t = useText(guideText);
  const guide = useGuide();
  const isShown = !guide || (guide.open && !guide.doneAt);
  const show = ({ currentTarget }: MouseEvent): void => {
    // The button is about to go, so the keyboard moves to the first question.
    currentTarget.closest("main")?.querySelector<HTMLElement>("fieldset button, textarea")?.focus();
    setGuide({ open: true });
  };
  if (isShown) return null;
  return (
    <Button small look="quiet" icon={Footprints} onClick={show}>
      {t.show}
    </Button>
  );
}

function Introduction({ chat, persona, onShowPersona }: WelcomeProps & { persona: PersonaSummary }): ReactNode {
  const t = useText(chatText);
  const go = useGo();
  const locale = useLocale();
  const hasRoomForFile = useMinWidth(ROOM_FOR_FILE, false);
  const { lead } = useText(publishedNameText);
  const isFile = usePersonas().data?.some(({ id }) => id === persona.id);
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
      <div className="flex flex-col items-center gap-1 text-center">
        <Avatar persona={persona} className="mb-1.5 size-11 text-xl sm:mb-3 sm:size-14 sm:text-2xl" />
        <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight sm:text-3xl">{persona.name}</h1>
        <p className="wrap-anywhere line-clamp-3 text-balance text-muted sm:text-[15px]">{persona.description}</p>
      </div>
      {!isFile ? (
        <p className="-mt-1 text-center text-[13px] text-muted">{lead}</p>
      ) : hasRoomForFile ? (
        <p className="-mt-1 text-center text-[13px] text-muted">
          {t.personaLead}{" "}
          <button
            type="button"
            onClick={enterEditor}
            className="inline-flex min-h-6 max-w-full items-baseline gap-1 rounded-md bg-accent/8 px-1.5 py-0.5 font-medium text-accent hover:bg-accent/15"
          >
            <FileText aria-hidden size={13} className="shrink-0 self-center" />
            <span className="truncate">{fileNameOf(persona.id)}</span>
          </button>
        </p>
      ) : (
        <FileCard personaId={persona.id} onOpen={onShowPersona} />
      )}
      {persona.error && (
        <Notice tone="error" actions={<RestoreButton error={persona.error} />}>
          {persona.error.message}
        </Notice>
      )}
      <Greeting chat={chat} />
      <fieldset aria-label={t.starters} className="flex min-w-0 flex-col divide-y empty:hidden sm:mt-2">
        {starters.slice(0, 4).map((starter) => (
          <button
            key={starter}
            type="button"
            onClick={() => start(chat, starter)}
            className="group wrap-anywhere flex items-center justify-between gap-3 px-2 py-2.5 text-left hover:text-accent sm:py-3 sm:text-[15px]"
          >
            {starter}
            <ArrowUp aria-hidden size={15} className="shrink-0 text-muted group-hover:text-accent" />
          </button>
        ))}
      </fieldset>
      <div className="flex flex-wrap justify-center gap-1">
        <Button small look="quiet" icon={Columns2} onClick={() => compare().catch(toastError)}>
          {t.compare}
        </Button>
        {!isStudent && isFile && <GuideButton />}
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
  return (
    <p className="flex flex-wrap items-center justify-center gap-x-2 gap-y-1 text-muted text-xs">
      {t.chineseTwin}
      <Button small onClick={() => updateChat(chat.id, { personaId: CHINESE_TWIN })}>
        {t.useChineseTwin}
      </Button>
    </p>
  );
}

export function Welcome(props: WelcomeProps): ReactNode {
  const t = useText(chatText);
  const { noPersona } = useText(replyText);
  const { notPublished } = useText(publishedNameText);
  const { personaId } = props.chat;
  const gone = personaId?.endsWith("@published") ? notPublished : t.personaGone;
  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="m-auto flex w-full max-w-lg flex-col gap-4 px-4 py-4 sm:gap-5 sm:py-6">
        <Loaded query={usePersonas()}>
          {(personas) => {
            const persona = findPersona(personas, personaId);
            return (
              <>
                <TwinOffer chat={props.chat} personas={personas} />
                {persona ? (
                  <Introduction {...props} persona={persona} />
                ) : (
                  <div className="text-center">
                    <h1 className="font-semibold text-2xl tracking-tight">{personaId ?? noPersona}</h1>
                    <p className="mt-1 text-[15px] text-muted">{personaId ? gone : t.bareLead}</p>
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
