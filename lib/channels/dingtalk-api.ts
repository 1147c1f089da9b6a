import type { Bilingual } from "@/lib/text/locale";
import { z } from "@/lib/text/schema";
import type { Address, Environment } from "./adapter";
import type { Credentials } from "./credentials";
import { ChannelFault, quote, serviceAddress, slowDown, turnedDown, unreachable } from "./faults";
import { within } from "./timing";

export const DINGTALK: Bilingual = ["DingTalk", "钉钉"];
const USUAL_ADDRESS = "https://api.dingtalk.com";
const PATIENCE_MS = 20_000;
const MARGIN_MS = 60_000;

const answerSchema = z
  .object({
    code: z.string(),
    message: z.string(),
    errcode: z.number(),
    endpoint: z.string(),
    ticket: z.string(),
    accessToken: z.string(),
    expireIn: z.number(),
    invalidStaffIdList: z.array(z.string()).nullable(),
    filteredStaffIdList: z.array(z.string()).nullable(),
    flowControlledStaffIdList: z.array(z.string()).nullable(),
  })
  .partial();

async function post(url: string, body: object, signal: AbortSignal, headers: Record<string, string> = {}) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json", ...headers },
    body: JSON.stringify(body),
    redirect: "error",
    signal: within(PATIENCE_MS, signal),
  }).catch((error) => Promise.reject(unreachable(DINGTALK, error)));
  const { status, ok } = response;
  const answer = answerSchema.safeParse(await response.json().catch(() => undefined)).data;
  if (status === 429 || /QpsLimit|Throttling|too\.fast/i.test(answer?.code ?? ""))
    throw slowDown(DINGTALK, Number(response.headers.get("retry-after")) || 10);
  if (ok && !answer) throw unreachable(DINGTALK, new SyntaxError());
  return { status, ok, ...answer };
}

/** DingTalk's HTTP side. The SDK's own calls have a fixed address, and go round the proxy settings. */
export class DingTalkApi {
  private readonly root: string;
  private token = { value: "", until: 0 };

  constructor(
    private readonly credentials: Credentials,
    env: Environment,
  ) {
    this.root = serviceAddress(env, "SOULSCOPE_DINGTALK_URL", USUAL_ADDRESS);
  }

  private async signIn(path: string, body: object, signal: AbortSignal) {
    const answer = await post(this.root + path, body, signal);
    if (answer.ok) return answer;
    if (![400, 401, 403].includes(answer.status)) throw turnedDown(DINGTALK, answer.status, answer.message);
    const reason = quote(answer.message ?? answer.status);
    throw new ChannelFault("credentials", [
      `DingTalk does not accept this Client ID and Client Secret (${reason}). Check both in its developer console, and replace the secret, or add the channel anew if the ID is wrong.`,
      `钉钉不接受这对 Client ID 和 Client Secret（${reason}）。请到开发者后台核对后更换凭证；如果 ID 有误，请重新添加渠道。`,
    ]);
  }

  /** The address of one WebSocket, with a ticket that works once. */
  async openStream(subscriptions: object[], signal: AbortSignal): Promise<URL> {
    const { account: clientId, secret: clientSecret } = this.credentials;
    const body = { clientId, clientSecret, ua: "soulscope", subscriptions };
    const { endpoint = "", ticket } = await this.signIn("/v1.0/gateway/connections/open", body, signal);
    if (!ticket || !/^wss?:\/\/[^#]+$/.test(endpoint) || !URL.canParse(endpoint))
      throw unreachable(DINGTALK, "no endpoint or ticket");
    const url = new URL(endpoint);
    url.searchParams.set("ticket", ticket);
    return url;
  }

  private async accessToken(signal: AbortSignal): Promise<string> {
    if (this.token.until > Date.now()) return this.token.value;
    const body = { appKey: this.credentials.account, appSecret: this.credentials.secret };
    const { accessToken = "", expireIn = 0 } = await this.signIn("/v1.0/oauth2/accessToken", body, signal);
    this.token = { value: accessToken, until: Date.now() + expireIn * 1000 - MARGIN_MS };
    return accessToken;
  }

  /** The address comes in a message, so it is used only if it is the service's own. */
  private isOwn(webhook: string): boolean {
    if (!URL.canParse(webhook)) return false;
    const { origin } = new URL(webhook);
    return this.root === USUAL_ADDRESS
      ? /^https:\/\/[\w.-]+\.dingtalk\.com$/.test(origin)
      : origin === new URL(this.root).origin;
  }

  /** Through the conversation's webhook, which needs no permission, or else through the OpenAPI. */
  async send({ sender, group, webhook }: Address, content: string, signal: AbortSignal): Promise<void> {
    if (webhook && webhook.until > Date.now() + MARGIN_MS && this.isOwn(webhook.url)) {
      const body = { msgtype: "text", text: { content }, ...(group && { at: { atUserIds: [sender] } }) };
      const { ok, errcode } = await post(webhook.url, body, signal);
      if (ok && !errcode) return;
    }
    const [path, to] = group
      ? ["groupMessages/send", { openConversationId: group }]
      : ["oToMessages/batchSend", { userIds: [sender] }];
    const message = {
      robotCode: this.credentials.account,
      msgKey: "sampleText",
      msgParam: JSON.stringify({ content }),
    };
    const headers = { "x-acs-dingtalk-access-token": await this.accessToken(signal) };
    const answer = await post(`${this.root}/v1.0/robot/${path}`, { ...message, ...to }, signal, headers);
    if (answer.status === 401 || answer.code === "InvalidAuthentication") {
      this.token.until = 0;
      throw new ChannelFault("passing", turnedDown(DINGTALK, answer.status, answer.message).text);
    }
    if (!answer.ok) throw turnedDown(DINGTALK, answer.status, answer.message);
    if (answer.flowControlledStaffIdList?.length) throw slowDown(DINGTALK, 10);
    if (answer.invalidStaffIdList?.length || answer.filteredStaffIdList?.length) {
      throw new ChannelFault("final", [
        "DingTalk did not deliver a message. Check that its recipient is in the organisation, and may see the app.",
        "钉钉没有送达消息。请确认收件人在本组织内，并且在应用的可见范围内。",
      ]);
    }
  }
}
