import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Checkbox, Field, Textarea } from "@/components/ui/field";
import { FileButton } from "@/components/ui/file-button";
import { Loaded } from "@/components/ui/loaded";
import { Notice } from "@/components/ui/notice";
import { api, toWireError } from "@/lib/client/api";
import { useLocale, useText } from "@/lib/client/locale";
import { personaPath } from "@/lib/client/queries/personas";
import { suiteText } from "@/lib/client/translations/suites";
import { describeCheck } from "@/lib/lab/labels";
import type { SuiteTest } from "@/lib/lab/suite-types";

interface SourceProps {
  onAdd(tests: SuiteTest[]): void;
  onClose(): void;
}

export function PasteDialog({ onAdd, onClose }: SourceProps): ReactNode {
  const t = useText(suiteText);
  const [text, setText] = useState("");
  const reading = useMutation({
    mutationFn: ({ body, column }: { body: Blob; column?: string }) =>
      api<SuiteTest[]>(
        `/api/read-questions?checks${column === undefined ? "" : `&column=${encodeURIComponent(column)}`}`,
        { body },
      ),
    onSuccess: (tests) => onAdd(tests),
  });
  const columns = reading.error && toWireError(reading.error).details?.columns;
  const choice = (column: string, label: string): ReactNode => (
    <Button
      key={column}
      small
      className="max-w-full"
      onClick={() => reading.variables && reading.mutate({ ...reading.variables, column })}
    >
      <span className="truncate">{label}</span>
    </Button>
  );
  return (
    <Dialog title={t.paste} onClose={onClose}>
      <Field label={t.questions} hint={t.pasteHint}>
        {(control) => (
          <Textarea
            {...control}
            data-autofocus
            rows={8}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
      </Field>
      {Array.isArray(columns) ? (
        <Notice actions={[...columns.map((name) => choice(name, name)), choice("", t.wholeLines)]}>
          {t.whichColumn}
        </Notice>
      ) : (
        reading.error && <Notice tone="error">{reading.error.message}</Notice>
      )}
      <div className="flex justify-between gap-2">
        <FileButton accept=".csv,.tsv,.txt" onFiles={([file]) => file && reading.mutate({ body: file })}>
          {t.chooseCsv}
        </FileButton>
        <Button look="primary" disabled={!text.trim()} onClick={() => reading.mutate({ body: new Blob([text]) })}>
          {t.add}
        </Button>
      </div>
    </Dialog>
  );
}

export function SuggestDialog({ persona, onAdd, onClose }: SourceProps & { persona: string }): ReactNode {
  const t = useText(suiteText);
  const locale = useLocale();
  const [accepted, setAccepted] = useState<SuiteTest[]>([]);
  const proposals = useQuery({
    queryKey: ["suggestions", persona],
    queryFn: ({ signal }) => api<SuiteTest[]>(`${personaPath(persona)}/suggest-tests`, { body: {}, signal }),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Dialog title={t.suggest} onClose={onClose}>
      {!proposals.error && <p className="text-muted">{proposals.data ? t.suggested : t.suggesting}</p>}
      <Loaded query={proposals}>
        {(tests) =>
          tests.map((test) => (
            <Checkbox
              key={test.question}
              checked={accepted.includes(test)}
              onChange={({ target }) =>
                setAccepted(target.checked ? [...accepted, test] : accepted.filter((other) => other !== test))
              }
            >
              <span className="wrap-anywhere">
                {test.question}
                <span className="block text-muted text-xs">
                  {test.checks.map((check) => describeCheck(check, locale))}
                </span>
              </span>
            </Checkbox>
          ))
        }
      </Loaded>
      <Button look="primary" className="self-end" disabled={accepted.length === 0} onClick={() => onAdd(accepted)}>
        {t.add}
      </Button>
    </Dialog>
  );
}
