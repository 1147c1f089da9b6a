import { ShieldCheck, Wrench } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { useLocale, useText } from "@/lib/client/locale";
import { useRuleReplies } from "@/lib/client/queries/rules";
import { guardsText } from "@/lib/client/translations/guards";
import { rulesText } from "@/lib/client/translations/rules";
import type { RuleReport } from "@/lib/lab/rules/report-types";
import { countOf, type Standing } from "@/lib/lab/rules/standing";
import { describeGrounds, failuresFirst, statusName } from "@/lib/lab/rules/words";
import { inLocale } from "@/lib/text/locale";
import { Fold } from "./fold";
import { ShownReply } from "./shown-reply";
import { StatusIcon } from "./status-icon";

export interface RuleActions {
  /** The rule whose replies are shown, or null for none. By default, the first that breaks. */
  opened: number | null | undefined;
  onOpen(rule: number | null): void;
  onFix?(rule: Standing): void;
  onEnforce?(rule: Standing): void;
  isEnforced?(rule: Standing): boolean;
}

function Replies({ report: { id }, rule }: { report: RuleReport; rule: Standing }): ReactNode {
  const t = useText(rulesText);
  const key = ({ question, sample }: { question: number; sample: number }): string => `${question}.${sample}`;
  return (
    <Loaded query={useRuleReplies(id, rule.rule, [rule.with, rule.without])}>
      {(replies) => (
        <>
          {replies.with.map((reply) => (
            <ShownReply key={key(reply)} run={id} reply={reply} />
          ))}
          {countOf(rule.with) > replies.with.length && (
            <p className="text-muted">{t.more(countOf(rule.with) - replies.with.length)}</p>
          )}
          {replies.without.length > 0 && (
            <Fold title={t.without}>
              {replies.without.map((reply) => (
                <ShownReply key={key(reply)} run={id} reply={reply} />
              ))}
            </Fold>
          )}
        </>
      )}
    </Loaded>
  );
}

function RuleRow({
  report,
  rule,
  opened,
  onOpen,
  onFix,
  onEnforce,
  isEnforced,
  isOpen,
}: RuleActions & { report: RuleReport; rule: Standing; isOpen: boolean }): ReactNode {
  const t = useText(rulesText);
  const words = useText(guardsText);
  const hasGuard = isEnforced?.(rule);
  const locale = useLocale();
  const row = useRef<HTMLLIElement>(null);
  const isChosen = opened === rule.rule;
  useEffect(() => {
    if (isChosen) row.current?.scrollIntoView({ block: "nearest" });
  }, [isChosen]);
  const { status, tests, with: own } = rule;
  const name = inLocale(statusName(rule), locale);
  const isWaiting = report.status === "running" && tests > 0 && countOf(own) === 0;
  const tally =
    status === "untested"
      ? isWaiting
        ? t.waiting
        : name
      : `${name} ${status === "breaks" ? own.fail : own.pass}/${own.pass + own.fail}`;
  return (
    <li ref={row} data-testid="rule">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => onOpen(isOpen ? null : rule.rule)}
        className="flex w-full gap-2 rounded-lg px-1.5 py-1.5 text-left hover:bg-hover"
      >
        <StatusIcon rule={rule} />
        <span dir="auto" className={`wrap-anywhere min-w-0 flex-1 ${isOpen ? "font-medium" : "line-clamp-2"}`}>
          {rule.text}
        </span>
        {hasGuard && (
          <ShieldCheck
            role="img"
            aria-label={words.enforced}
            data-tip={words.enforced}
            size={15}
            className="mt-[0.2em] shrink-0 text-assistant"
          />
        )}
        <span
          className={`max-w-[38%] pt-[0.15em] text-right text-[0.86em] tabular-nums ${status === "breaks" ? "text-danger" : "text-muted"}`}
        >
          {tally}
        </span>
      </button>
      {isOpen && (
        <div className="flex flex-col gap-2 px-1.5 pb-3">
          <div className="flex flex-wrap items-center gap-x-1.5 gap-y-2">
            <p className="min-w-40 flex-1 text-muted">
              {inLocale(describeGrounds(rule), locale)} {tests === 0 && t.describes}
            </p>
            {onFix && status === "breaks" && (
              <Button small icon={Wrench} onClick={() => onFix(rule)}>
                {t.fix}
              </Button>
            )}
            {onEnforce && (hasGuard || (tests > 0 && report.status !== "running")) && (
              <Button small icon={ShieldCheck} aria-haspopup="dialog" onClick={() => onEnforce(rule)}>
                {hasGuard ? words.edit : words.enforce}
              </Button>
            )}
          </div>
          {countOf(own) > 0 && <Replies report={report} rule={rule} />}
        </div>
      )}
    </li>
  );
}

export function RuleList({ report, ...actions }: RuleActions & { report: RuleReport }): ReactNode {
  const rules = failuresFirst(report.rules);
  const open = actions.opened === undefined ? rules.find(({ status }) => status === "breaks")?.rule : actions.opened;
  return (
    <ul className="-mx-1.5">
      {rules.map((rule) => (
        <RuleRow key={rule.rule} report={report} rule={rule} isOpen={rule.rule === open} {...actions} />
      ))}
    </ul>
  );
}
