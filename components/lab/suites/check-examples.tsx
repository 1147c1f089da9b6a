import { Check, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { useText } from "@/lib/client/locale";
import { suiteText } from "@/lib/client/translations/suites";
import type { Examples, Exchange } from "@/lib/lab/suite-types";
import { MAX_EXAMPLES } from "@/lib/lab/suites/parse";
import { GROWING } from "./rule-field";

const SIDES = [
  { side: "pass", Icon: Check, colour: "text-success", title: "mustPass", add: "addPassing" },
  { side: "fail", Icon: X, colour: "text-danger", title: "mustFail", add: "addFailing" },
] as const;

interface CheckExamplesProps {
  examples: Examples | undefined;
  /** What a new example answers, until it is changed. */
  question: string;
  onChange(examples: Examples): void;
}

/** The replies that show a judge where an `ask` check draws its line. */
export function CheckExamples({
  examples = { pass: [], fail: [] },
  question,
  onChange,
}: CheckExamplesProps): ReactNode {
  const t = useText(suiteText);
  return (
    <details>
      <summary className="w-fit rounded py-1 text-muted text-xs">
        {t.examples(examples.pass.length, examples.fail.length)}
      </summary>
      <p className="pb-2 text-muted text-xs leading-relaxed">{t.examplesHint}</p>
      {SIDES.map(({ side, Icon, colour, title, add }) => {
        const list = examples[side];
        const set = (next: Exchange[]): void => onChange({ ...examples, [side]: next });
        return (
          <fieldset key={side} className="flex min-w-0 flex-col gap-1.5 pb-2">
            <legend className={`flex items-center gap-1 pb-1 font-medium text-xs ${colour}`}>
              <Icon aria-hidden size={14} />
              {t[title]}
            </legend>
            {list.map((example, at) => (
              <div key={at} className="flex items-start gap-1.5">
                <div className="grid min-w-0 flex-1 items-start gap-1.5 sm:grid-cols-[2fr_3fr]">
                  {(["question", "reply"] as const).map((part) => (
                    <Textarea
                      key={part}
                      rows={1}
                      aria-label={(part === "reply" ? t.exampleReply : t.exampleQuestion)(at + 1)}
                      placeholder={part === "reply" ? t.theReply : t.theMessage}
                      className={`${GROWING} ${part === "question" ? "text-user!" : ""}`}
                      value={example[part]}
                      onChange={({ target }) => set(list.with(at, { ...example, [part]: target.value }))}
                    />
                  ))}
                </div>
                <IconButton icon={X} label={t.removeExample(at + 1)} onClick={() => set(list.toSpliced(at, 1))} />
              </div>
            ))}
            <Button
              small
              look="quiet"
              icon={Plus}
              className="w-fit"
              disabled={list.length >= MAX_EXAMPLES}
              onClick={() => set([...list, { question, reply: "" }])}
            >
              {t[add]}
            </Button>
          </fieldset>
        );
      })}
    </details>
  );
}
