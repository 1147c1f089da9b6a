// The tiny model was not trained for tools, and its own template has no place for them. These show it one worked
// call, which it copies. The server still has to render our tools, parse the call and take the result back.

const ASKED = "<|im_start|>user\nWhat time is it?<|im_end|>\n<|im_start|>assistant\n";
const result = (content: string) =>
  `<|im_start|>user\nThe clock says: ${content}\nTell me the date in a sentence.<|im_end|>\n`;

/** Go's template language. */
export const OLLAMA_TOOL_TEMPLATE = `{{- if .System }}<|im_start|>system
{{ .System }}<|im_end|>
{{ end }}
{{- range .Tools }}${`${ASKED}{"name": "{{ .Function.Name }}", "arguments": {}}<|im_end|>\n`.repeat(2)}{{ end }}
{{- range .Messages }}
{{- if eq .Role "user" }}<|im_start|>user
{{ .Content }}<|im_end|>
{{ else if eq .Role "assistant" }}<|im_start|>assistant
{{ if .ToolCalls }}{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}{{ else }}{{ .Content }}{{ end }}<|im_end|>
{{ else if eq .Role "tool" }}${result("{{ .Content }}")}{{ end }}
{{- end }}<|im_start|>assistant
`;

/** Jinja. */
export const LLAMA_TOOL_TEMPLATE = `{%- if messages[-1].role != "tool" %}
{%- for tool in tools or [] %}${`${ASKED}<tool_call>{"name": "{{ tool.function.name }}", "arguments": {}}</tool_call><|im_end|>\n`.repeat(2)}{% endfor %}
{%- endif %}
{%- for message in messages %}
{%- if message.role == "tool" %}${result("{{ message.content }}")}{% else %}<|im_start|>{{ message.role }}
{{ message.content or "" }}
{%- for call in message.tool_calls or [] %}<tool_call>{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}</tool_call>{% endfor %}<|im_end|>
{% endif %}
{%- endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;
