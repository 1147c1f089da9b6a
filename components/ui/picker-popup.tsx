import { Combobox } from "@base-ui/react/combobox";
import { Popover } from "@base-ui/react/popover";
import { Check, Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { type Anchored, backToAnchor, dismissal, layerOf, leaveByKey, PLACEMENT } from "./anchored";
import { narrow, type PickerGroup, type PickerOption } from "./picker-options";
import { useImeGuard } from "./use-ime-guard";

interface PickerPopupProps extends Anchored {
  id: string;
  label: string;
  value: string;
  groups: PickerGroup[];
  query: string;
  /** Enter was pressed after the query, before the list was there. */
  entered: boolean;
  onQuery(query: string): void;
  onChoose(value: string): void;
}

function Row({ option, onChoose }: { option: PickerOption; onChoose(): void }): ReactNode {
  return (
    <Combobox.Item
      value={option}
      data-value={option.value}
      onClick={onChoose}
      className="flex min-h-8 pointer-coarse:min-h-10 cursor-pointer items-center gap-2.5 rounded-md px-2 py-1.5 data-highlighted:bg-hover"
    >
      {option.face}
      <span className="min-w-0 flex-1">
        <span className="block truncate">{option.label}</span>
        {option.description && <span className="block truncate text-muted text-xs">{option.description}</span>}
      </span>
      <Combobox.ItemIndicator>
        <Check aria-hidden size={15} className="text-accent" />
      </Combobox.ItemIndicator>
    </Combobox.Item>
  );
}

export function PickerPopup(props: PickerPopupProps): ReactNode {
  const { id, anchor, label, value, groups, query, entered, onQuery, onChoose } = props;
  const t = useText(commonText);
  const ime = useImeGuard();
  const popup = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const { shown, unlisted } = narrow(groups, query, value);
  const choose = (option: PickerOption | undefined): void => {
    if (!option) return;
    backToAnchor(props);
    onChoose(option.value);
  };
  const chooseFirst = (): void => choose(shown[0]?.items[0]);
  const onEntered = useEffectEvent(chooseFirst);
  useEffect(() => {
    if (entered) onEntered();
  }, [entered]);

  return (
    <Popover.Root open onOpenChange={dismissal(props)}>
      <Popover.Portal container={layerOf(anchor)}>
        <Popover.Positioner {...PLACEMENT} anchor={anchor} align="start">
          <Popover.Popup
            ref={popup}
            id={id}
            aria-label={label}
            // On a phone, the field would raise the keyboard over the list.
            initialFocus={matchMedia("(pointer: coarse)").matches && !query ? popup : input}
            finalFocus={false}
            onKeyDownCapture={leaveByKey(props)}
            className="popup flex max-h-[min(28rem,var(--available-height))] w-[max(21rem,var(--anchor-width))] max-w-[calc(100vw-1rem)] flex-col"
          >
            <Combobox.Root<PickerOption>
              inline
              open
              autoHighlight
              items={shown}
              filter={null}
              value={groups.flatMap(({ items }) => items).find((option) => option.value === value) ?? null}
              isItemEqualToValue={(a, b) => a.value === b.value}
              inputValue={query}
              onInputValueChange={(text, { reason }) => reason === "input-change" && onQuery(text)}
            >
              <div className="flex shrink-0 items-center gap-2 border-b px-3">
                <Search aria-hidden size={15} className="text-muted" />
                <Combobox.Input
                  ref={input}
                  aria-label={t.find}
                  placeholder={t.find}
                  className="h-10 min-w-0 flex-1 pointer-coarse:text-base outline-none"
                  {...ime.watch}
                  onKeyDown={(event) => {
                    if (event.key !== "Enter") return;
                    // The focus returns to the trigger, which this key must not press.
                    event.preventDefault();
                    if (ime.isComposing(event)) event.preventBaseUIHandler();
                    else if (query && !event.currentTarget.getAttribute("aria-activedescendant")) chooseFirst();
                  }}
                />
              </div>
              <Combobox.List
                aria-label={label}
                className="min-h-0 scroll-py-1 divide-y overflow-y-auto overscroll-contain outline-none"
              >
                {shown.map((group, index) => (
                  <Combobox.Group key={index} items={group.items} className="p-1">
                    {group.label && (
                      <Combobox.GroupLabel className="truncate px-2 pt-1.5 pb-1 font-medium text-muted text-xs">
                        {group.label}
                      </Combobox.GroupLabel>
                    )}
                    <Combobox.Collection>
                      {(option: PickerOption) => (
                        <Row key={option.value} option={option} onChoose={() => choose(option)} />
                      )}
                    </Combobox.Collection>
                  </Combobox.Group>
                ))}
              </Combobox.List>
              <p
                role="status"
                className={`shrink-0 px-3 text-muted text-xs not-empty:py-2.5 ${unlisted ? "border-t" : ""}`}
              >
                {shown.length === 0 ? t.noMatch : unlisted > 0 && t.unlisted(formatCount(unlisted))}
              </p>
            </Combobox.Root>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
