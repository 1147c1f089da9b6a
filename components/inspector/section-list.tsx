import { Fragment, type ReactNode } from "react";
import { TemplateDefault } from "@/components/reply/sent-messages";
import type { RequestEvent } from "@/lib/agent/events";
import { formatCount } from "@/lib/client/format";
import { sectionContent } from "@/lib/client/inspector/changes";
import { formatShare, promptTokens } from "@/lib/client/inspector/size";
import { useText } from "@/lib/client/locale";
import { inspectorText } from "@/lib/client/translations/inspector";
import { sectionText, sectionTitle } from "@/lib/client/translations/sections";
import type { Section, Stability } from "@/lib/prompt/sections";
import { Fold, Verbatim } from "./fold";

export function useSectionName(): (section: Section) => string {
  const names = useText(sectionText);
  return ({ id, title }) => sectionTitle({ id: id.replace(/^examples:.*/, "examples"), title }, names);
}

function groupOf({ id, stability, message }: Section, { messages }: RequestEvent): Stability | "pinned" | "attached" {
  if (id.startsWith("file:")) return "attached";
  return stability !== "turn" && messages[message]?.role !== "system" ? "pinned" : stability;
}

function SectionRow({ request, section }: { request: RequestEvent; section: Section }): ReactNode {
  const name = useSectionName()(section);
  const title =
    section.id === "boundary" ? (
      <span className="flex items-center gap-2 font-medium text-system">
        {name}
        <span className="flex-1 border-system border-t border-dashed" />
      </span>
    ) : (
      <>
        {name} <span className="ml-1 text-muted text-xs">{section.source}</span>
      </>
    );
  const figures = (
    <>
      {formatCount(section.tokens, !request.tokens.exact)}{" "}
      <span className="inline-block w-9 text-right">{formatShare(section.tokens, promptTokens(request))}</span>
    </>
  );
  return (
    <Fold nested title={title} aside={figures}>
      <Verbatim>{sectionContent(request, section).trim()}</Verbatim>
    </Fold>
  );
}

export function SectionList({ request }: { request: RequestEvent }): ReactNode {
  const t = useText(inspectorText);
  const groups = request.sections.map((section) => (section.id === "boundary" ? null : groupOf(section, request)));
  return (
    <div data-testid="sections">
      {request.sections.length === 0 && <p className="mb-2 text-muted">{t.noSections}</p>}
      <TemplateDefault request={request} />
      {request.sections.map((section, index) => {
        const group = groups[index];
        return (
          <Fragment key={section.id}>
            {group && group !== groups[index - 1] && (
              <p className="mt-2 mb-0.5 text-muted text-xs first:mt-0">{t[group]}</p>
            )}
            <SectionRow request={request} section={section} />
          </Fragment>
        );
      })}
    </div>
  );
}
