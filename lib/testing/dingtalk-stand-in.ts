import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { WebSocketServer } from "ws";

export const DING_APP = { clientId: "dingmadeup01", secret: "made-up_secret-for-the-stand-in" };
const BOT_TOPIC = "/v1.0/im/bot/messages/get";

interface Body {
  clientId?: string;
  clientSecret?: string;
  appKey?: string;
  appSecret?: string;
  subscriptions?: { type: string; topic: string }[];
  msgtype?: string;
  text?: { content: string };
  robotCode?: string;
  msgKey?: string;
  msgParam?: string;
  userIds?: string[];
  openConversationId?: string;
}

type Answer = [status: number, body: object];

/**
 * DingTalk's Stream gateway, session webhooks and robot OpenAPI. A ticket works once, only subscribers get messages, a
 * frame returns on each connection until it is acknowledged, and a text must fit. `host` is the name that it gives out.
 */
export async function startDingTalk(host = "127.0.0.1") {
  const tickets = new Set<string>();
  const sessions = new Map<string, string>();
  const unacknowledged = new Map<string, string>();
  const sent: { to: string; text: string; by: "webhook" | "api" }[] = [];
  const nextSends: Answer[] = [];
  const state = { secret: DING_APP.secret, token: "first", connections: 0, topics: [] as string[], pongs: 0 };

  function take(to: string, text: string, by: "webhook" | "api"): Answer {
    if (!text.trim() || Buffer.byteLength(JSON.stringify({ content: text })) > 15_000)
      return by === "api" ? [400, { code: "invalidParameter.msgParam.tooLong" }] : [200, { errcode: 460101 }];
    sent.push({ to, text, by });
    return [200, by === "api" ? { processQueryKey: randomUUID() } : { errcode: 0, errmsg: "ok" }];
  }

  function route({ pathname, searchParams }: URL, body: Body, token: unknown): Answer {
    const isApp = (body.clientId ?? body.appKey) === DING_APP.clientId;
    const secret = body.clientSecret ?? body.appSecret;
    if (pathname === "/v1.0/gateway/connections/open") {
      if (!isApp || secret !== state.secret) return [401, { code: "authFailed", message: `bad secret ${secret}` }];
      state.topics = body.subscriptions?.map(({ type, topic }) => `${type} ${topic}`) ?? [];
      const ticket = randomUUID();
      tickets.add(ticket);
      return [200, { endpoint: `ws://${host}:${port}/connect`, ticket }];
    }
    if (pathname === "/v1.0/oauth2/accessToken") {
      if (!isApp || secret !== state.secret) return [400, { code: "invalidClientIdOrSecret", message: "invalid" }];
      return [200, { accessToken: state.token, expireIn: 7200 }];
    }
    const scripted = nextSends.shift();
    if (scripted) return scripted;
    if (pathname === "/robot/sendBySession") {
      const to = sessions.get(searchParams.get("session") ?? "");
      if (!to) return [200, { errcode: 300001, errmsg: "session does not exist" }];
      return take(to, (body.msgtype === "text" && body.text?.content) || "", "webhook");
    }
    if (token !== state.token) return [400, { code: "InvalidAuthentication", message: "bad access token" }];
    const to = {
      "/v1.0/robot/oToMessages/batchSend": body.userIds?.[0],
      "/v1.0/robot/groupMessages/send": body.openConversationId,
    }[pathname];
    if (!to || body.robotCode !== DING_APP.clientId || body.msgKey !== "sampleText")
      return [400, { code: "invalidParameter" }];
    if (![...sessions.values()].includes(to)) return [200, { invalidStaffIdList: [to] }];
    return take(to, JSON.parse(body.msgParam ?? "{}").content ?? "", "api");
  }

  const server = createServer(async (incoming, outgoing) => {
    const body = (await json(incoming).catch(() => ({}))) as Body;
    const token = incoming.headers["x-acs-dingtalk-access-token"];
    const [status, answer] = route(new URL(incoming.url ?? "", url), body, token);
    outgoing.writeHead(status).end(incoming.headers.accept === "application/json" ? JSON.stringify(answer) : "<xml/>");
  });
  const gateway = new WebSocketServer({
    server,
    verifyClient: ({ req }: { req: { url?: string } }) =>
      tickets.delete(new URL(req.url ?? "", url).searchParams.get("ticket") ?? ""),
  });
  const raw = (frame: string): void => [...gateway.clients].at(-1)?.send(frame);
  const push = (frame: string): void => void (state.topics.includes(`CALLBACK ${BOT_TOPIC}`) && raw(frame));
  gateway.on("connection", (socket) => {
    state.connections++;
    socket.on("message", (bytes) => {
      const { code, headers } = JSON.parse(String(bytes));
      if (headers.topic === "ping") state.pongs++;
      if (code === 200) unacknowledged.delete(headers.messageId);
    });
    for (const frame of unacknowledged.values()) push(frame);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const url = `http://${host}:${port}`;

  function deliver<Message extends object>(message: Message): Message {
    const headers = { messageId: randomUUID(), topic: BOT_TOPIC, contentType: "application/json" };
    const frame = JSON.stringify({ specVersion: "1.0", type: "CALLBACK", headers, data: JSON.stringify(message) });
    unacknowledged.set(headers.messageId, frame);
    push(frame);
    return message;
  }

  function dropConnections(): void {
    for (const socket of gateway.clients) socket.terminate();
  }

  return {
    ...{ url, port, state, sent, nextSends, deliver, raw, dropConnections },
    /** Without a group it is a private message. The rest of `more` is laid over it. */
    write(staffId: string, content: string, { group, ...rest }: { group?: string; [field: string]: unknown } = {}) {
      const session = randomUUID();
      sessions.set(session, group ?? staffId);
      return deliver({
        ...{ msgId: `msg${randomUUID()}`, msgtype: "text", text: { content }, createAt: Date.now() },
        ...{
          conversationId: group ?? `cid${staffId}==`,
          conversationType: group ? "2" : "1",
          isInAtList: Boolean(group),
        },
        ...{ senderId: `$:LWCP_v1:$${staffId}`, senderStaffId: staffId, senderNick: `员工 ${staffId}` },
        ...{ senderCorpId: "dingcorp", chatbotCorpId: "dingcorp", robotCode: DING_APP.clientId },
        sessionWebhook: `${url}/robot/sendBySession?session=${session}`,
        sessionWebhookExpiredTime: Date.now() + 90 * 60_000,
        ...rest,
      });
    },
    system: (topic: string) => raw(JSON.stringify({ type: "SYSTEM", headers: { topic, messageId: "1" }, data: "{}" })),
    textsTo: (to: string): string[] => sent.filter((one) => one.to === to).map(({ text }) => text),
    unacknowledged: (): number => unacknowledged.size,
    sockets: (): number => gateway.clients.size,
    close(): void {
      dropConnections();
      server.close().closeAllConnections();
    },
  };
}
