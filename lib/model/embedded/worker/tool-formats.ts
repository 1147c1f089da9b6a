import { CALL_CLOSE, CALL_OPEN } from "./call-text";
import type { ToolSpec } from "./request";

/** How tools are put to a model whose chat template does not know them. */
export interface ToolFormat {
  guide(tools: ToolSpec[]): string;
  /** What comes before a call's JSON. */
  opening: string;
  calls(json: string[]): string;
  result(name: string, text: string): string;
}

function signature({ name, description, parameters }: ToolSpec): string {
  const required = [parameters?.required].flat();
  const fields = Object.entries(parameters?.properties ?? {}).map(
    ([key, schema]) => `${key}${required.includes(key) ? "" : "?"}: ${typeText(schema)}`,
  );
  return `- ${name}(${fields.join(", ")})${description ? `: ${description}` : ""}`;
}

function typeText(schema: unknown): string {
  const { type = "any", enum: choices, items, properties }: Record<string, unknown> = Object(schema);
  if (Array.isArray(choices)) return choices.map((choice) => JSON.stringify(choice)).join("|");
  if (items) return `${typeText(items)}[]`;
  if (!properties) return String(type);
  const fields = Object.entries(properties).map(([key, value]) => `${key}: ${typeText(value)}`);
  return `{${fields.join(", ")}}`;
}

const result: ToolFormat["result"] = (name, text) => `The result of ${name} is:\n${text}\n\nNow answer in plain words.`;

/** For a model that was taught no format: short, so that it leaves room for the persona. */
export const BLOCKS: ToolFormat = {
  guide: (tools) =>
    [
      "Tools:",
      ...tools.map(signature),
      `To use one, write ${CALL_OPEN}{"name": …, "arguments": {…}}${CALL_CLOSE}. Otherwise, answer in plain words.`,
    ].join("\n"),
  opening: `${CALL_OPEN}\n`,
  calls: (json) => json.map((call) => `${CALL_OPEN}\n${call}\n${CALL_CLOSE}`).join("\n"),
  result,
};

/** Python's spacing, which the model saw in training. */
const spacedJson = (value: unknown): string =>
  JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => comma && ", ");

/**
 * The tags and the list are those of SmolLM2's model card. Its instruction is not, since that forbids any reply
 * but a call, and a persona must also talk.
 */
export const SMOLLM_LIST: ToolFormat = {
  guide: (tools) =>
    [
      "You can call these functions:",
      `<tools>${spacedJson(tools.map((tool) => ({ type: "function", function: tool })))}</tools>`,
      "",
      "To call one, reply in this format and with no other text:",
      `${CALL_OPEN}[`,
      '{"name": "func_name1", "arguments": {"argument1": "value1", "argument2": "value2"}},',
      "... (more tool calls as required)",
      `]${CALL_CLOSE}`,
      "If no function is needed, answer in plain words.",
    ].join("\n"),
  opening: `${CALL_OPEN}[`,
  calls: (json) => `${CALL_OPEN}[${json.join(", ")}]${CALL_CLOSE}`,
  result,
};
