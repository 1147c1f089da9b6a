import { type ReactNode, useMemo } from "react";
import { Select, Textarea } from "@/components/ui/field";
import { useRole } from "@/lib/client/actor";
import { formatCount } from "@/lib/client/format";
import { useText } from "@/lib/client/locale";
import { commonText } from "@/lib/client/translations/common";
import { sectionNoteText, switchText } from "@/lib/client/translations/editor-switches";
import { sectionText } from "@/lib/client/translations/sections";
import type { ModelChoice } from "@/lib/model/types";
import {
  hasAbility,
  macrosAreOn,
  setGrant,
  setSetting,
  switchAbility,
  switchMacros,
  switchSection,
  withEverySection,
} from "@/lib/persona/edit-settings";
import type { PersonaSettings } from "@/lib/persona/format";
import { CHANGING_SECTIONS, STABLE_SECTIONS, TURN_SECTIONS } from "@/lib/prompt/section-ids";
import { SwitchRow } from "./switch-row";
import { ToolGrants } from "./tool-grants";
import { useMeasures } from "./use-measures";
import type { Switches } from "./use-switches";

const GROUPS = [
  ["stable", STABLE_SECTIONS],
  ["changing", CHANGING_SECTIONS],
  ["turn", TURN_SECTIONS],
] as const;
const ABILITIES = ["tools", "skills", "teams"] as const;
const PRESETS = ["professional", "humorous", "academic", "custom"] as const;

interface SettingsProps {
  source: string;
  settings: PersonaSettings;
  switches: Switches;
}

function Personality({ source, settings, switches }: SettingsProps): ReactNode {
  const t = useText(switchText);
  const chosen = settings.personality?.toLowerCase() ?? (settings.custom_personality ? "custom" : "");
  const write = (key: "personality" | "custom_personality", value: string): void =>
    switches.apply(setSetting(source, key, value || undefined));
  return (
    <div className="flex flex-col gap-2 py-2">
      <Select aria-label={t.preset} value={chosen} onChange={(event) => write("personality", event.target.value)}>
        {/* With no preset named, a custom text takes the place of config.yaml's. */}
        <option value="" disabled={Boolean(settings.custom_personality)}>
          {t.asConfigured}
        </option>
        {PRESETS.map((preset) => (
          <option key={preset} value={preset}>
            {t[preset]}
          </option>
        ))}
        {chosen && !PRESETS.some((preset) => preset === chosen) && <option value={chosen}>{chosen}</option>}
      </Select>
      {chosen === "custom" && (
        <Textarea
          rows={3}
          aria-label={t.customText}
          placeholder={t.customExample}
          value={settings.custom_personality ?? ""}
          onChange={(event) => write("custom_personality", event.target.value)}
        />
      )}
    </div>
  );
}

export function SectionSwitches(props: SettingsProps & { id: string; model?: ModelChoice }): ReactNode {
  const { id, model, source, settings, switches } = props;
  const t = useText(switchText);
  const notes = useText(sectionNoteText);
  const names = useText(sectionText);
  const common = useText(commonText);
  // Measured with everything on, so that a section shows its cost before it is chosen.
  const complete = useMemo(() => withEverySection(source), [source]);
  const measures = useMeasures(id, complete ?? source, model);
  const figureOf = (section: string): string | undefined => {
    if (!measures || complete === null) return undefined;
    const tokens = measures.sections.find((sent) => sent.id === section)?.tokens;
    return tokens ? common.tokens(formatCount(tokens, !measures.tokens.exact)) : t.empty;
  };
  const isStudent = useRole() === "student";
  const heading = "pt-3 pb-0.5 font-medium text-xs";
  return (
    <>
      <p className="pt-1 text-muted text-xs">{t.lead}</p>
      {GROUPS.map(([group, sections]) => (
        <div key={group}>
          <p className={heading}>
            {t[group]} <span className="font-normal text-muted">· {t[`${group}Note`]}</span>
          </p>
          <ul aria-label={t[group]}>
            {sections.map((section) => (
              <SwitchRow
                key={section}
                title={names[section]}
                note={notes[section]}
                figure={figureOf(section)}
                on={settings.sections.includes(section)}
                onChange={(on) => switches.flip(section, switchSection(source, section, on))}
              >
                {section === "personality" && settings.sections.includes(section) && <Personality {...props} />}
              </SwitchRow>
            ))}
          </ul>
        </div>
      ))}
      <p className={heading}>{t.abilities}</p>
      <ul aria-label={t.abilities}>
        {ABILITIES.filter((key) => !isStudent || key === "tools").map((key) => (
          <SwitchRow
            key={key}
            title={t[key]}
            note={isStudent ? t.classToolsNote : t[`${key}Note`]}
            on={hasAbility(settings, key)}
            onChange={(on) => switches.flip(key, switchAbility(source, key, on))}
          >
            {key === "tools" && !isStudent && hasAbility(settings, key) && (
              <ToolGrants
                settings={settings}
                onChange={(name, grant) => switches.apply(setGrant(source, name, grant))}
              />
            )}
          </SwitchRow>
        ))}
      </ul>
      <p className={heading}>{t.ownText}</p>
      <ul>
        <SwitchRow
          title={t.macros}
          note={t.macrosNote}
          on={macrosAreOn(settings)}
          onChange={(on) => switches.flip("macros", switchMacros(source, on))}
        />
      </ul>
    </>
  );
}
