import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import type { Thread } from "@/lib/chat/types";
import { formatCost, PRICES_KEY, type Prices, parseRate, RATES, totalCost } from "@/lib/client/inspector/prices";
import { useText } from "@/lib/client/locale";
import { useLocal } from "@/lib/client/storage/local";
import { inspectorText } from "@/lib/client/translations/inspector";
import { Fold } from "./fold";

const MAX_LENGTH = 12;

/** The prices of the inspected request's model, and what the whole chat has cost. */
export function PriceFold({ model, thread }: { model: string; thread: Thread }): ReactNode {
  const t = useText(inspectorText);
  const [prices = {}, setPrices] = useLocal<Prices>(PRICES_KEY);
  const price = prices[model] ?? {};
  const answers = Object.values(thread).filter((message) => message.role === "assistant");
  const { totals, unpriced } = totalCost(answers, prices);
  const total = totals.map(formatCost).join(" + ");
  const labels = { input: t.input, cached: t.cachedInput, output: t.output, currency: t.currency };
  return (
    <Fold title={t.prices} aside={total}>
      <p className="wrap-anywhere text-muted text-xs">{t.perMillion(model)}</p>
      <div className="grid grid-cols-2 gap-3">
        {[...RATES, "currency" as const].map((field) => {
          const value = price[field] ?? "";
          const isWrong = field !== "currency" && value.trim() !== "" && parseRate(value) === undefined;
          return (
            <Field key={field} label={labels[field]} hint={isWrong && <span className="text-danger">{t.badRate}</span>}>
              {(control) => (
                <Input
                  {...control}
                  value={value}
                  maxLength={MAX_LENGTH}
                  inputMode={field === "currency" ? "text" : "decimal"}
                  aria-invalid={isWrong}
                  onChange={(event) => setPrices({ ...prices, [model]: { ...price, [field]: event.target.value } })}
                />
              )}
            </Field>
          );
        })}
      </div>
      {total && <p className="tabular-nums">{t.chatCost(total)}</p>}
      {total && unpriced > 0 && <p className="text-muted text-xs">{t.unpriced(unpriced)}</p>}
    </Fold>
  );
}
