import OpenAI, { APIError } from "openai";
import type { Endpoint } from "./endpoint";

class ProviderClient extends OpenAI {
  constructor({ baseUrl, apiKey, headers }: Endpoint) {
    // Each option that is left out would be read from an OPENAI_* variable, and sent to whichever server this is.
    super({
      baseURL: baseUrl,
      apiKey: apiKey || "none",
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: "off",
      maxRetries: 0,
      fetchOptions: { redirect: "manual" },
    });
    // Set afterwards, because the constructor merges OPENAI_CUSTOM_HEADERS into it.
    this._options.defaultHeaders = { ...(!apiKey && { authorization: null }), ...headers };
  }

  /** Keeps the whole body, where the library keeps only an `error` field that not every server sends. */
  protected override makeStatusError(status: number, json: object, text: string | undefined, headers: Headers) {
    return new APIError(status, json ?? { message: text }, text, headers);
  }
}

let last: { key: string; client: OpenAI } | undefined;

/** Making a client builds every resource of the library, so the last one is kept for the next call. */
export function openClient(endpoint: Endpoint): OpenAI {
  const key = JSON.stringify([endpoint.baseUrl, endpoint.apiKey, endpoint.headers]);
  if (last?.key !== key) last = { key, client: new ProviderClient(endpoint) };
  return last.client;
}
