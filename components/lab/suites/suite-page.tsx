"use client";

import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import { useParams, useRouter } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { toWireError } from "@/lib/client/api";
import { useText } from "@/lib/client/locale";
import { saveSuite, suitePage, useSuiteFile } from "@/lib/client/queries/suites";
import { useLocal } from "@/lib/client/storage/local";
import { toast, toastError } from "@/lib/client/toasts";
import { commonText } from "@/lib/client/translations/common";
import { suiteText } from "@/lib/client/translations/suites";
import type { WireError } from "@/lib/errors";
import type { Suite } from "@/lib/lab/suite-types";
import type { SuiteFile } from "@/lib/lab/suites/library";
import { parseSuite } from "@/lib/lab/suites/parse";
import { writeSuite } from "@/lib/lab/suites/write";
import { SuiteForm } from "./suite-form";

/** The form's state is kept beside the text, since a half-filled form is no valid suite. */
interface SuiteDraft extends SuiteFile {
  form?: Suite;
}

function tryParse({ source, name }: SuiteFile): { suite?: Suite; problem?: WireError } {
  try {
    return { suite: parseSuite(source, name, name) };
  } catch (error) {
    return { problem: toWireError(error) };
  }
}

function SuiteEditor({ file }: { file: SuiteFile }): ReactNode {
  const t = useText(suiteText);
  const common = useText(commonText);
  const router = useRouter();
  const [draft, setDraft] = useLocal<SuiteDraft>(`suite-draft:${file.name}`);
  const { name, source, version } = draft ?? file;
  const parsed = useMemo(() => tryParse({ name, source, version }), [name, source, version]);
  const suite = draft?.form ?? parsed.suite;
  const [wantsYaml, setWantsYaml] = useState(!suite);
  const text = (): string => (draft?.form ? writeSuite(draft.form, source) : source);

  const saving = useMutation({
    mutationFn: () => saveSuite(name, text(), version),
    onSuccess: () => setDraft(undefined),
  });
  const saveCopy = async (): Promise<void> => {
    const copy = `${name.slice(0, 60)}-${Date.now().toString(36)}`;
    await saveSuite(copy, text(), null);
    setDraft(undefined);
    router.push(suitePage(copy));
  };
  const discard = (): void => {
    setDraft(undefined);
    saving.reset();
    toast(t.discarded, () => setDraft(draft));
  };
  const isStale = saving.error && toWireError(saving.error).code === "version_conflict";
  const fault = saving.error?.message ?? (suite ? undefined : parsed.problem?.message);
  const isHint = !saving.error && parsed.problem?.code === "suite_reads_files";

  return (
    <>
      <div className="sticky top-0 z-10 -my-2 flex flex-col gap-2 bg-ground py-2">
        <div className="flex flex-wrap items-center gap-2">
          <Button look="quiet" aria-pressed={!wantsYaml} disabled={!suite} onClick={() => setWantsYaml(false)}>
            {t.form}
          </Button>
          <Button look="quiet" aria-pressed={wantsYaml} onClick={() => setWantsYaml(true)}>
            YAML
          </Button>
          <span role="status" className={`ml-auto text-xs ${draft ? "text-warning" : "text-muted"}`}>
            {draft ? t.unsaved : t.saved}
          </span>
          {draft ? (
            <>
              <Button look="quiet" onClick={discard}>
                {t.discard}
              </Button>
              <Button look="primary" disabled={saving.isPending} onClick={() => saving.mutate()}>
                {common.save}
              </Button>
            </>
          ) : (
            <Link href={`/lab?suite=${encodeURIComponent(name)}`} className={buttonClass({ look: "primary" })}>
              {t.toLab}
            </Link>
          )}
        </div>
        {fault && (
          <Notice
            tone={isHint ? "info" : "error"}
            actions={
              isStale && (
                <Button small onClick={() => saveCopy().catch(toastError)}>
                  {t.saveCopy}
                </Button>
              )
            }
          >
            {fault}
          </Notice>
        )}
      </div>
      {suite && !wantsYaml ? (
        <SuiteForm
          suite={suite}
          onChange={(change) => setDraft({ name, source, version, form: { ...suite, ...change } })}
        />
      ) : (
        <Textarea
          aria-label="YAML"
          spellCheck={false}
          className="field-sizing-content min-h-96 font-mono"
          value={text()}
          onChange={(event) => setDraft({ name, version, source: event.target.value })}
        />
      )}
    </>
  );
}

export function SuitePage(): ReactNode {
  const name = decodeURIComponent(useParams<{ name: string }>().name);
  return (
    <Page title={name}>
      <Loaded query={useSuiteFile(name)}>{(file) => <SuiteEditor file={file} />}</Loaded>
    </Page>
  );
}
