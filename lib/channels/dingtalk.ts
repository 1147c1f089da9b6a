import type { DWClientDownStream } from "dingtalk-stream";
import type { WebSocket } from "ws";
import { z } from "@/lib/text/schema";
import type { CreateAdapter, Incoming } from "./adapter";
import { DINGTALK, DingTalkApi } from "./dingtalk-api";
import { unreachable } from "./faults";
import { throughProxy } from "./tunnel";

const PING_MS = 15_000;
const HANDSHAKE_MS = 20_000;

const id = z.string().regex(/^\P{Cc}{1,200}$/u);
const messageSchema = z.object({
  msgId: id,
  msgtype: z.string(),
  text: z.object({ content: z.string() }).optional(),
  createAt: z.number(),
  conversationId: id,
  conversationType: z.string(),
  isInAtList: z.boolean().optional(),
  senderId: id,
  senderStaffId: id.optional().catch(undefined),
  senderNick: z.string().catch(""),
  senderCorpId: z.string().optional(),
  chatbotCorpId: z.string().optional(),
  sessionWebhook: z.string().catch(""),
  sessionWebhookExpiredTime: z.number().catch(0),
});

function toIncoming(data: string): Incoming | undefined {
  const message = messageSchema.parse(JSON.parse(data));
  const { conversationId: chat, senderCorpId, chatbotCorpId, senderStaffId } = message;
  const isGroup = message.conversationType !== "1";
  if (isGroup && message.isInAtList === false) return undefined;
  // A staff id is unique only within one organisation.
  const sender = (senderCorpId === chatbotCorpId && senderStaffId) || message.senderId;
  const webhook = { url: message.sessionWebhook, until: message.sessionWebhookExpiredTime };
  return {
    id: message.msgId,
    chat,
    from: { sender, webhook, ...(isGroup && { group: chat }) },
    name: message.senderNick,
    handle: sender,
    text: message.msgtype === "text" ? (message.text?.content ?? "") : null,
    sentAt: message.createAt,
  };
}

export const createDingTalk: CreateAdapter = async (credentials, env) => {
  const api = new DingTalkApi(credentials, env);
  return {
    // At three bytes each, or four with JSON's escapes, this stays under 15,000 bytes.
    maxLength: 3500,
    locale: "zh",
    send: (to, text, signal) => api.send(to, text, signal),
    // The SDK's connect() hides every failure and has a fixed address, so its two steps are taken here.
    async listen(listener, signal) {
      const { DWClient, TOPIC_ROBOT } = await import("dingtalk-stream");
      const client = new DWClient({ clientId: credentials.account, clientSecret: credentials.secret });
      // By default it would take the app's events too, which another program may be waiting for.
      Object.assign(client.config, { autoReconnect: false, subscriptions: [] });
      let storing = Promise.resolve();
      let failure: unknown;
      let wasAskedToLeave = false;
      const socket = (): WebSocket | undefined => Reflect.get(client, "socket");
      const end = (cause?: unknown): void => {
        failure ??= cause;
        socket()?.terminate();
      };

      client.registerCallbackListener(TOPIC_ROBOT, ({ headers, data }: DWClientDownStream) => {
        const message = toIncoming(data);
        const store = async (): Promise<void> => {
          if (message) await listener.receive(message);
          client.socketCallBackResponse(headers.messageId, null);
        };
        storing = storing.then(store).catch(end);
      });
      const [onFrame, onSystem] = [client.onDownStream.bind(client), client.onSystem.bind(client)];
      client.onDownStream = (frame) => {
        try {
          onFrame(frame);
        } catch {
          // The SDK would let it end the process.
          console.error("DingTalk sent a frame that could not be read. It was skipped.");
        }
      };
      client.onSystem = (frame) => {
        onSystem(frame);
        if (frame.headers.topic !== "disconnect") return;
        wasAskedToLeave = true;
        storing = storing.then(() => end());
      };

      const url = await api.openStream(client.config.subscriptions, signal);
      const tunnel = await throughProxy(url, env, signal).catch((error) =>
        Promise.reject(unreachable(DINGTALK, error)),
      );
      signal.throwIfAborted();
      const sslopts = { handshakeTimeout: HANDSHAKE_MS, ...(tunnel && { createConnection: () => tunnel }) };
      Object.assign(client, { dw_url: url.href, sslopts });
      const opening = client._connect();
      const closed = new Promise((resolve) => socket()?.once("close", resolve));
      const stop = (): void => end();
      signal.addEventListener("abort", stop);
      // The SDK's own keep-alive leaves its timer running after a close.
      let isAlive = true;
      socket()?.on("pong", () => {
        isAlive = true;
      });
      const pings = setInterval(() => {
        if (!isAlive) return end(unreachable(DINGTALK, "no answer to a ping"));
        isAlive = !client.connected;
        if (client.connected) socket()?.ping();
      }, PING_MS).unref();
      try {
        await opening.catch((error) => Promise.reject(unreachable(DINGTALK, error)));
        await listener.connected("");
        const code = await closed;
        if (failure || !wasAskedToLeave) throw failure ?? unreachable(DINGTALK, `WebSocket ${code}`);
      } finally {
        clearInterval(pings);
        signal.removeEventListener("abort", stop);
        end();
        await storing;
      }
    },
  };
};
