import { withoutPictures } from "@/lib/prompt/attachments";
import type { ChatMessage, ToolDefinition } from "@/lib/prompt/messages";
import { type Adjustment, PICTURES_LEFT_OUT } from "./adjustments";
import { applyCorrections, EARLIER_PICTURES, EARLIER_REASONING, STRICT_TOOLS, TO_RESPONSES } from "./corrections";
import { type Addressee, profileOf } from "./profiles";
import type { Profile } from "./profiles/types";
import type { RequestBody } from "./protocols/body";
import { originOf } from "./protocols/carried";
import { chatMessages } from "./protocols/chat-messages";
import { inputItems, inputTools } from "./protocols/responses-input";
import { chooseFields, type Field, joinFields, obstacleTo } from "./request-fields";
import { decideThinking, type Thinking } from "./thinking";
import type { CallOptions, Correction, Wording } from "./types";

/** A call in one server's words, with what it takes to word it again after a refusal. */
export interface Composed extends Wording {
  profile: Profile;
  /** As the profile gave them, and as they were sent. */
  fields: { chosen: Field; sent: Field }[];
  level: string | undefined;
}

function needsResponses({ responses }: Profile, { isOn }: Thinking, hasTools: boolean): boolean {
  if (responses === "always") return true;
  return hasTools && (responses === "with-tools" || (responses === "thinking-with-tools" && isOn));
}

function withOnlyTool(options: CallOptions): CallOptions {
  const { tools, tool_choice: forced } = options;
  if (typeof forced !== "object") return options;
  const only = tools?.filter((tool) => tool.function.name === forced.function.name);
  return { ...options, tools: only, tool_choice: "required" };
}

/** The tools as this server takes them. */
function toolsFor(
  tools: ToolDefinition[],
  obstacle: Adjustment["kind"] | undefined,
  refusal: Correction | undefined,
): { tools: ToolDefinition[]; adjustment?: Adjustment } {
  const kind = refusal ? "refused" : obstacle;
  if (!kind || !tools.some((tool) => tool.function.strict)) return { tools };
  const adjustment: Adjustment = { kind, setting: STRICT_TOOLS, ...(refusal && { said: refusal.said }) };
  if (kind.startsWith("ignored")) return { tools, adjustment };
  return { tools: tools.map(({ type, function: { strict: _, ...tool } }) => ({ type, function: tool })), adjustment };
}

export function compose(
  to: Addressee,
  given: readonly ChatMessage[],
  asked: CallOptions,
  corrections: readonly Correction[] = [],
): Composed {
  const { model } = to;
  const profile = profileOf(to);
  const options = profile.forcesOnlyTool ? withOnlyTool(asked) : asked;
  const hasTools = Boolean(options.tools?.length);
  const thinking = decideThinking(profile, options);
  const learnt = (name: string) => corrections.find((one) => one.name === name && (hasTools || !one.withTools));
  const [rerouting, unwanted] = [learnt(TO_RESPONSES), learnt(EARLIER_REASONING)];
  const unseen = learnt(EARLIER_PICTURES);
  const { tools, adjustment: ofTools } = toolsFor(
    options.tools ?? [],
    obstacleTo(STRICT_TOOLS, profile, thinking.isOn),
    learnt(STRICT_TOOLS),
  );
  const messages = unseen ? given.map(withoutPictures) : given;
  const responses = Boolean(rerouting) || needsResponses(profile, thinking, hasTools);
  const chosen = chooseFields(profile, options, thinking, responses);
  const { fields, adjustments: corrected } = applyCorrections(chosen.fields, corrections, thinking.level);
  const settings = joinFields(fields.map(({ sent }) => sent));

  const origin = originOf(to.baseUrl, model);
  const forMessages = unwanted ? { ...profile, reasoningBack: undefined } : profile;
  const body: RequestBody = responses
    ? {
        model,
        input: inputItems(messages, origin),
        ...(hasTools && { tools: inputTools(tools) }),
        ...settings,
        store: false,
        stream: true,
      }
    : {
        model,
        messages: chatMessages(messages, forMessages, origin, hasTools),
        ...(hasTools && { tools }),
        ...settings,
        stream: true,
      };

  const notes: (Adjustment | undefined)[] = [
    thinking.adjustment,
    ...chosen.adjustments,
    ofTools,
    rerouting && { kind: "rerouted", setting: "api", said: rerouting.said },
    unwanted && { kind: "refused", setting: EARLIER_REASONING, said: unwanted.said },
    unseen && { ...PICTURES_LEFT_OUT, said: unseen.said },
  ];
  // What the server refused did not happen, whatever the profile had planned for it.
  const stands = (note: Adjustment) =>
    !corrected.some(({ kind, setting }) => kind === "refused" && setting === note.setting);
  const adjustments = [...notes.filter((note) => note !== undefined).filter(stands), ...corrected];
  return { body, adjustments, profile, fields, level: thinking.level };
}
