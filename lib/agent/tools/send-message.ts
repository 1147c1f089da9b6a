import { z } from "zod";
import { digestOf } from "../frozen";
import type { Messenger, Recipient } from "../messenger";
import { SENDING, wantsToSend } from "./sending";
import { defineTool, type Tool, type ToolSource } from "./tool";

const NAME = "send_message";
const MAX_TEXT = 4000;
const MAX_NAME = 60;

/**
 * The name is for whoever approves. People choose their own names, so it is kept to one short line, and a number made
 * from the id ties an approval to one chat.
 */
function labelOf({ id, channel, name }: Recipient): string {
  const plain = name
    .replace(/[\p{C}\s()]+/gu, " ")
    .trim()
    .slice(0, MAX_NAME)
    .toWellFormed();
  const number = String(Number.parseInt(digestOf(id).slice(0, 8), 16) % 1e6).padStart(6, "0");
  return `${plain} (${channel}, no. ${number})`.trim();
}

function toolFor(messenger: Messenger, recipients: readonly Recipient[]): Tool {
  const ids = new Map(recipients.map((recipient) => [labelOf(recipient), recipient.id]));
  return defineTool({
    name: NAME,
    description: "Send a text message to one of the listed chats. It cannot be taken back.",
    schema: z.strictObject({
      // Sorted, since the tools are part of the prefix that a provider caches.
      to: z.enum([...ids.keys()].sort()),
      text: z
        .string()
        .max(MAX_TEXT)
        .refine((text) => text.trim(), "write something"),
    }),
    ...SENDING,
    async run({ to, text }, { signal }) {
      await messenger.send(ids.get(to) ?? "", text, signal);
      return `Sent to ${to}.`;
    },
  });
}

export const sendMessage: ToolSource = async (context) => {
  const { messenger } = context.services;
  if (!messenger || !wantsToSend(context, NAME)) return [];
  const recipients = await messenger.recipients();
  if (recipients.length > 0) return [toolFor(messenger, recipients)];
  context.problems.push([
    `Sent without the tool ${NAME}, since there is nobody to write to. Connect a channel, and let someone in.`,
    `本次没有提供 ${NAME} 工具，因为还没有可以发送的对象。请先接入一个渠道，并允许至少一人加入。`,
  ]);
  return [];
};
