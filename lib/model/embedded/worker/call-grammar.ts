import type { ToolSpec } from "./request";

interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  $ref?: string;
  $defs?: Record<string, Schema>;
  definitions?: Record<string, Schema>;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  exclusiveMinimum?: number;
}

/** From this reply limit on, a model is trusted to end its arguments by itself. */
const ROOMY_TOKENS = 1024;
/** llama.cpp refuses longer counted repetitions. */
const MAX_REPEAT = 1000;
const MAX_DEPTH = 12;
const MAX_RULES = 20_000;
const CALL_TOKENS = 24;
const ITEM_TOKENS = 60;

const BASE_RULES = String.raw`
char ::= [^"\\\x7F\x00-\x1F] | "\\" ["\\/bfnrt] | "\\u" [0-9a-fA-F]{4}
positive ::= [1-9] [0-9]{0,14}
natural ::= "0" | positive
fraction ::= "." [0-9]{1,8}
anystring ::= "\"" char* "\""
anypair ::= anystring ": " any
anyobject ::= "{" (anypair (", " anypair)*)? "}"
any ::= anystring | "-"? natural fraction? | "true" | "false" | "null" | anyobject | "[" (any (", " any)*)? "]"
`;

const literal = (value: unknown): string => JSON.stringify(JSON.stringify(value));
const repeat = (min: number, max: number): string =>
  `{${Math.min(min, MAX_REPEAT)},${max > MAX_REPEAT ? "" : Math.max(min, max)}}`;
const canGrow = ({ type, enum: choices }: Schema): boolean => !choices && !/^(boolean|integer|number)$/.test(`${type}`);

/** The library's own JSON grammar makes every field required, so a model would have to invent the optional ones. */
class Rules {
  readonly lines: string[] = [];
  defs: Record<string, Schema> = {};

  /** `room` is in tokens, and a character is counted as one. */
  value(schema: Schema, room: number, depth: number): string {
    return depth > MAX_DEPTH ? "any" : this.add(this.body(schema, room, depth + 1));
  }

  private add(body: string): string {
    if (this.lines.length >= MAX_RULES) throw new Error("the schema is too large");
    const name = `r${this.lines.length}`;
    this.lines.push(`${name} ::= ${body}`);
    return name;
  }

  private body(schema: Schema, room: number, depth: number): string {
    if (schema.$ref) return this.value(this.defs[schema.$ref.split("/").at(-1) ?? ""] ?? {}, room, depth);
    if (schema.const !== undefined) return literal(schema.const);
    if (schema.enum?.length) return schema.enum.map(literal).join(" | ");
    const { type } = schema;
    const choices = schema.anyOf ?? schema.oneOf ?? (Array.isArray(type) && type.map((type) => ({ ...schema, type })));
    if (choices) return choices.map((choice) => this.value(choice, room, depth)).join(" | ");
    const least = schema.minimum ?? (schema.exclusiveMinimum ?? -2) + 1;
    switch (type) {
      case "string": {
        const most = Math.min(schema.maxLength ?? room, Math.max(1, Math.floor(room)));
        return `"\\"" char${repeat(schema.minLength ?? 0, most)} "\\""`;
      }
      case "integer":
        return least > 0 ? "positive" : `${least < 0 ? '"-"? ' : ""}natural`;
      case "number":
        return `${least < 0 ? '"-"? ' : ""}natural fraction?`;
      case "boolean":
        return '"true" | "false"';
      case "null":
        return '"null"';
      case "array":
        return this.array(schema, room, depth);
      case "object":
        return schema.properties ? this.object(schema.properties, schema.required ?? [], room, depth) : "anyobject";
      default:
        return "any";
    }
  }

  private array({ items = {}, minItems = 0, maxItems }: Schema, room: number, depth: number): string {
    if (maxItems === 0) return '"[]"';
    const most = Math.max(1, minItems, Math.min(maxItems ?? room, Math.floor(room / ITEM_TOKENS)));
    const item = this.value(items, Number.isFinite(room) ? room / most - 3 : room, depth);
    const more = most > 1 ? `${this.add(`", " ${item}`)}${repeat(Math.max(0, minItems - 1), most - 1)}` : "";
    return `"[" (${item} ${more})${minItems > 0 ? "" : "?"} "]"`;
  }

  private object(properties: Record<string, Schema>, required: string[], room: number, depth: number): string {
    const entries = Object.entries(properties);
    const fixed = entries.reduce((sum, [key]) => sum + key.length / 2 + 6, 0);
    const share = (room - fixed) / Math.max(1, entries.filter(([, schema]) => canGrow(schema)).length);
    // Built from the end: `first` is the remaining fields when none is written yet, `later` when one is.
    let [first, later] = ['""', '""'];
    for (const [key, schema] of entries.reverse()) {
      const field = `${literal(key)} ": " ${this.value(schema, share, depth)} ${later}`;
      const optional = !required.includes(key);
      first = this.add(optional ? `${field} | ${first}` : field);
      later = this.add(`", " ${field}${optional ? ` | ${later}` : ""}`);
    }
    return `"{" ${first} "}"`;
  }
}

/** GBNF for one call of any of the tools. Under a small reply limit, texts and lists are kept short enough to fit. */
export function callGrammar(tools: ToolSpec[], maxTokens: number): string {
  const room = maxTokens >= ROOMY_TOKENS ? Number.POSITIVE_INFINITY : maxTokens - CALL_TOKENS;
  const rules = new Rules();
  const calls = tools.map(({ name, parameters }) => {
    const schema: Schema = { type: "object", properties: {}, ...parameters };
    rules.defs = schema.$defs ?? schema.definitions ?? {};
    const opening = `{"name": ${JSON.stringify(name)}, "arguments": `;
    return `${JSON.stringify(opening)} ${rules.value(schema, room, 0)} "}"`;
  });
  return `root ::= ${calls.join(" | ")}\n${rules.lines.join("\n")}${BASE_RULES}`;
}
