import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import type { RequestEvent } from "@/lib/agent/events";
import { keyVariable, LANGUAGES, snippet, URL_VARIABLE } from "@/lib/client/inspector/snippets";
import { useText } from "@/lib/client/locale";
import { inspectorText } from "@/lib/client/translations/inspector";
import { Verbatim } from "./fold";

/** A copy holds all of it. */
const PICTURE_DATA = /("data:image\/\w+;base64,[\w+/]{40})[\w+/=]+(?=")/g;

export function ExactBody({ request: { body, model } }: { request: RequestEvent }): ReactNode {
  const t = useText(inspectorText);
  const json = JSON.stringify(body, null, 2);
  return (
    <>
      <div className="flex flex-wrap gap-1.5">
        <CopyButton text={json} caption={t.copyJson} />
        {LANGUAGES.map((language) => (
          <CopyButton key={language} text={snippet(language, body, model)} caption={t.copyAs(language)} />
        ))}
      </div>
      <p className="text-muted text-xs leading-relaxed">
        {t.keyFrom(keyVariable(model))} {!model.baseUrl && t.privateAddress(URL_VARIABLE)}
      </p>
      <Verbatim testId="request-body">{json.replace(PICTURE_DATA, "$1…")}</Verbatim>
    </>
  );
}
