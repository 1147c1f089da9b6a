import { APIConnectionTimeoutError, APIError, APIUserAbortError } from "openai";
import { AppError, type ErrorCode, messageOf, systemCode } from "@/lib/errors";
import { proxyFaultIn } from "@/lib/http/proxy/faults";
import type { Bilingual } from "@/lib/text/locale";
import type { Endpoint } from "./endpoint";
import { factsOf, paramsOf, reasonOf } from "./error-body";
import type { Refusal } from "./refusals";
import { EMBEDDED } from "./types";

// No fault here keeps its cause: a provider may echo the key, and causes reach the log.

const MAX_QUOTE_CHARS = 300;
const OVERFLOW =
  /maximum context length|context[ _](window|size|length|overflow)|prompt is too long|input token count|exceed_context_size/i;
const NO_TOOLS =
  /(not support|unsupported|no endpoints found that support).{0,30}\b(tool|function)|\b(tools?|function call\w*|tool_choice)\b.{0,60}(not supported|unsupported|requires? --)/i;
const NO_PICTURES =
  /(not support|no endpoints found that support|missing data required for|unknown variant|not a|(doesn't|can't|cannot) (support|accept|process)).{0,20}(image(?!.{0,3}(format|type|size))|vision|multi-?modal)|(image[ _](input|url|content)s?|\bimages|vision|multi-?modal\w*).{0,40}(not supported|unsupported|only supported|not enabled)|不支持.{0,6}(图片|图像|多模态)(?!格式)/i;
const BAD_KEY =
  /api[ _-]?key\b.{0,40}\b(not valid|invalid|incorrect|expired|missing|required|revoked|not found)|\b(invalid|incorrect|wrong|missing|expired|no|pass a valid)[ _-](\w+[ _-]){0,2}(api[ _-]?key|(access|auth|bearer)[ _]token|subscription key|credentials|authorization)|api_key_invalid|authentication[ _](error|fail)|unauthenticated|(令牌|密钥).{0,6}(无效|过期|错误)|无效的(令牌|密钥)|身份验证失败/i;
const NO_CREDIT = /insufficient[ _](quota|balance|credits)|余额不足/i;
const NO_MODEL =
  /model_not_found|(unknown|invalid|no such|unsupported|not a valid) model|supported (api )?model names|\bmodel\b.{0,100}(not found|not exist|retired|deprecated|decommissioned|no longer)/i;

function nameOf({ provider, baseUrl }: Endpoint): Bilingual {
  return provider === EMBEDDED ? ["The embedded model", "内置模型"] : [baseUrl, `${baseUrl} `];
}

/** Each sentence goes on from the provider's name. */
function fault(endpoint: Endpoint, code: ErrorCode, text: Bilingual, status = 502): AppError {
  const name = nameOf(endpoint);
  return new AppError(code, status, [`${name[0]} ${text[0]}`, `${name[1]}${text[1]}`]);
}

/** The provider's own words: short, without markup, and without the key, whole or masked. */
function quote({ apiKey }: Endpoint, words: string): string {
  const plain = /^\s*</.test(words) ? (/<title>([^<]*)/i.exec(words)?.[1] ?? "HTML") : words;
  // A placeholder such as "ollama" is no secret, and removing it would garble the sentence.
  const safe = apiKey.length > 6 ? plain.replaceAll(apiKey, "***") : plain;
  return safe
    .slice(0, MAX_QUOTE_CHARS)
    .replace(/[\w-]*\*{3,}[\w-]*/g, "***")
    .replace(/\s+/g, " ")
    .trim();
}

function diagnose(status: number | null, facts: string): [code: ErrorCode, what: Bilingual, wayOut: Bilingual] {
  if (status === 401 || (status !== 402 && status !== 429 && BAD_KEY.test(facts))) {
    return [
      "provider_auth",
      ["refused the API key", "拒绝了 API 密钥"],
      ["Check the key in Settings or in the environment.", "请检查设置或环境变量中的密钥。"],
    ];
  }
  if (status === 402 || NO_CREDIT.test(facts)) {
    return [
      "provider_credit",
      ["says that the account has no credit left", "提示账户余额不足"],
      ["Add credit, or choose another model.", "请充值，或换一个模型。"],
    ];
  }
  if (status === 429) {
    return [
      "rate_limited",
      ["is getting too many requests", "收到的请求过多"],
      ["Wait a little, then retry.", "请稍候再重试。"],
    ];
  }
  if (OVERFLOW.test(facts)) {
    return [
      "context_overflow",
      ["cannot fit this request in the model's context", "的模型上下文容纳不下这个请求"],
      [
        "Shorten the message or the persona, start a new chat, or enter the context size in Settings.",
        "请缩短消息或人设、新建对话，或在设置中填写上下文长度。",
      ],
    ];
  }
  if (NO_PICTURES.test(facts)) {
    return [
      "pictures_unsupported",
      ["cannot show pictures to this model", "无法让这个模型看图片"],
      ["Edit the question to leave the picture out, or choose another model.", "请编辑问题并去掉图片，或换一个模型。"],
    ];
  }
  if (NO_TOOLS.test(facts)) {
    return [
      "tools_unsupported",
      ["cannot use tools with this model", "无法让这个模型使用工具"],
      ["Choose another model, or a persona without tools.", "请换一个模型，或换用不带工具的人设。"],
    ];
  }
  if (NO_MODEL.test(facts)) {
    return [
      "model_not_found",
      ["does not offer this model", "不提供这个模型"],
      ["Name another in Settings or in the environment.", "请在设置或环境变量中换一个模型。"],
    ];
  }
  if (status === 403) {
    return [
      "provider_auth",
      ["refused access", "拒绝了访问"],
      ["Check that the key may use this model from your region.", "请确认该密钥可以在你所在的地区使用这个模型。"],
    ];
  }
  if (status === 404 || status === 405 || (status !== null && status < 400)) {
    return [
      "provider_not_api",
      ["has no chat API at this address", "上没有对话接口"],
      ["Check the base URL: most end in /v1.", "请检查接口地址：多数以 /v1 结尾。"],
    ];
  }
  if (status === null || status === 408 || status === 409 || status >= 500) {
    return ["provider_error", ["failed", "出错了"], ["Retry, or choose another model.", "请重试，或换一个模型。"]];
  }
  const wayOut: Bilingual = /temperature|max_\w*tokens/i.test(facts)
    ? ["Change that setting in Settings, or choose another model.", "请在设置中修改这一项，或换一个模型。"]
    : ["Change what it objects to, or choose another model.", "请修改它指出的问题，或换一个模型。"];
  return ["provider_refused", ["refused the request", "拒绝了请求"], wayOut];
}

const OUR_STATUS: Partial<Record<ErrorCode, number>> = {
  rate_limited: 429,
  context_overflow: 400,
  tools_unsupported: 400,
  pictures_unsupported: 400,
};

/** An error that the provider itself sent. The status is null where it came inside a 200. */
export function providerFault(endpoint: Endpoint, status: number | null, body: unknown): AppError {
  const [code, what, wayOut] = diagnose(status, factsOf(body));
  const said = [status && `HTTP ${status}`, quote(endpoint, reasonOf(body))].filter(Boolean).join(": ");
  const text: Bilingual = [
    `${what[0]}${said && ` (${said})`}. ${wayOut[0]}`,
    `${what[1]}${said && `（${said}）`}。${wayOut[1]}`,
  ];
  return fault(endpoint, code, text, OUR_STATUS[code]);
}

/** No change of a field would help with these. */
const BEYOND_REWORDING = new Set<ErrorCode>(["provider_auth", "provider_credit", "context_overflow"]);

/** OpenAI answers 404 where a model wants the other API. */
export function refusalOf(endpoint: Endpoint, error: unknown, { code }: AppError): Refusal | undefined {
  if (!(error instanceof APIError)) return;
  const words = reasonOf(error.error);
  // OpenAI forbids the odds of some models, where other fields are bad requests.
  const isAboutOdds = error.status === 403 && /logprobs/i.test(words);
  // Ollama and llama.cpp say so with a 500.
  const isOfPictures = code === "pictures_unsupported";
  const isOfRequest = [400, 404, 422].includes(error.status) && !BEYOND_REWORDING.has(code);
  if (!isAboutOdds && !isOfPictures && !isOfRequest) return;
  return { status: error.status, words, said: quote(endpoint, words), params: paramsOf(error.error), isOfPictures };
}

export function noResponsesApi(endpoint: Endpoint, model: string): AppError {
  return fault(endpoint, "provider_not_api", [
    `has no Responses API, which "${model}" needs for this request. Check the base URL, or choose another model.`,
    `没有 Responses API，而“${model}”的这个请求需要它。请检查接口地址，或换一个模型。`,
  ]);
}

function embeddedDied(): AppError {
  return new AppError("embedded_crashed", 502, [
    "The embedded model's process stopped, perhaps for lack of memory. Retry starts it again; if it keeps stopping, choose a smaller model or a provider in Settings.",
    "内置模型的进程已退出，可能是内存不足。重试会重新启动它；若反复退出，请在设置中换用更小的模型或服务商。",
  ]);
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

/** Words whatever the openai client threw. */
export function callFault(endpoint: Endpoint, error: unknown): AppError {
  if (error instanceof APIError && error.status) return providerFault(endpoint, error.status, error.error);
  if (error instanceof APIUserAbortError || error instanceof APIConnectionTimeoutError) {
    return fault(
      endpoint,
      "provider_timeout",
      [
        "did not answer in time. Check the address and your network, then retry.",
        "未能及时响应。请检查地址和网络后重试。",
      ],
      504,
    );
  }
  if (endpoint.provider === EMBEDDED) return embeddedDied();
  const ofProxy = proxyFaultIn(error);
  if (ofProxy) return ofProxy;
  const cause = rootCause(error);
  const reason = systemCode(cause) ?? quote(endpoint, messageOf(cause));
  return fault(endpoint, "provider_unreachable", [
    `cannot be reached (${reason}). Check that the server is running and that the base URL is right, then retry.`,
    `无法连接（${reason}）。请确认服务已启动、接口地址无误，然后重试。`,
  ]);
}

export function streamCut(endpoint: Endpoint): AppError {
  if (endpoint.provider === EMBEDDED) return embeddedDied();
  return fault(endpoint, "stream_cut", [
    "closed the connection before the reply was complete. Retry to get a whole one.",
    "在回复完成前断开了连接。请重试以获得完整回复。",
  ]);
}

export function streamIdle(endpoint: Endpoint, seconds: number): AppError {
  return fault(
    endpoint,
    "provider_timeout",
    [
      `sent nothing for ${seconds} seconds. Retry, or choose another model.`,
      `已有 ${seconds} 秒没有发送任何内容。请重试，或换一个模型。`,
    ],
    504,
  );
}

export function stoppedEarly(endpoint: Endpoint, reason: string): AppError {
  return providerFault(endpoint, null, `finish_reason: ${reason}`);
}

export function brokenStream(endpoint: Endpoint): AppError {
  return fault(endpoint, "provider_bad_stream", [
    "sent data that is not valid JSON. Retry; if it happens again, check any proxy in between.",
    "发来的数据不是有效的 JSON。请重试；若再次出现，请检查中间的代理。",
  ]);
}

export function notAnApi(endpoint: Endpoint): AppError {
  return fault(endpoint, "provider_not_api", [
    "answered with a web page or other data, not as an OpenAI-compatible API. Check the base URL: most end in /v1.",
    "返回的是网页或其他数据，而不是 OpenAI 兼容接口的响应。请检查接口地址：多数以 /v1 结尾。",
  ]);
}
