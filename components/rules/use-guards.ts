import { useDeferredValue, useMemo } from "react";
import { findRules, onOneLine } from "@/lib/lab/rules/find";
import { follow } from "@/lib/lab/rules/follow";
import { parsePersona } from "@/lib/persona/format";
import { GUARD_LIMITS, type Guard, isSameRule } from "@/lib/persona/guards";

export interface PlacedGuard {
  guard: Guard;
  /** Its place in the settings block. */
  at: number;
  /** No rule of the text reads as its own does. */
  isStray: boolean;
  /** The rule that its own has probably become. */
  successor?: string;
}

export interface Guards {
  all: PlacedGuard[];
  /** Those of the text, where it has a guard. */
  rules: string[];
  has(rule: string): boolean;
}

/** The draft's guards, each held against the draft's rules. */
export function useGuards(source: string): Guards {
  const settled = useDeferredValue(source);
  return useMemo(() => {
    const { guards } = parsePersona(settled).settings;
    const texts = guards.length > 0 ? findRules(settled).map(({ text }) => onOneLine(text)) : [];
    const rules = texts.map((text) => text.slice(0, GUARD_LIMITS.characters));
    const isKept = ({ rule }: Guard): boolean => rules.some((text) => isSameRule(text, rule));
    const names = guards.every(isKept)
      ? []
      : follow(
          guards.map(({ rule }) => rule),
          rules.map((text) => ({ text })),
        );
    const places = new Map(names);
    const all = guards.map((guard, at): PlacedGuard => {
      if (isKept(guard)) return { guard, at, isStray: false };
      return { guard, at, isStray: true, successor: rules[places.get(guard.rule)?.[0] ?? -1] };
    });
    return { all, rules, has: (rule) => guards.some((guard) => isSameRule(guard.rule, rule)) };
  }, [settled]);
}
