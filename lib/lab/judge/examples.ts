import { allChecks, type Check, type Examples, type Exchange, isAsk, type Suite } from "../suite-types";

/** White space at the ends does not always survive a YAML file. */
export const exchangeKey = ({ question, reply }: Exchange): string => JSON.stringify([question.trim(), reply.trim()]);

const distinct = (exchanges: Exchange[]): Exchange[] => [
  ...new Map(exchanges.map((exchange) => [exchangeKey(exchange), exchange])).values(),
];

const hasExamples = ({ examples }: Check): boolean => Boolean(examples?.pass.length || examples?.fail.length);

/** The replies that a check must pass and fail: its own, or else those of the suite's checks with the same question. */
export function examplesOf(suite: Suite, check: Check): Examples {
  const asksTheSame = (other: Check): boolean => isAsk(other) && other.value === check.value;
  const lenders = !isAsk(check) ? [] : hasExamples(check) ? [check] : allChecks(suite).filter(asksTheSame);
  const gather = (side: keyof Examples, opposite: keyof Examples): Exchange[] =>
    distinct(lenders.flatMap(({ type, examples }) => examples?.[type === check.type ? side : opposite] ?? []));
  return { pass: gather("pass", "fail"), fail: gather("fail", "pass") };
}
