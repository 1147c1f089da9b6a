import { z } from "zod";
import { SENDING, wantsToSend } from "./sending";
import { address, readSmtp, type Smtp } from "./smtp-settings";
import { defineTool, type Tool, type ToolSource } from "./tool";

const NAME = "send_email";
const MAX_RECIPIENTS = 10;
const MAX_SUBJECT = 200;
const MAX_TEXT = 20_000;

/** Strict, since a `bcc` that was dropped in silence would still stand on the approval card. */
const schema = z.strictObject({
  to: z.preprocess((to) => (typeof to === "string" ? [to] : to), z.array(address).min(1).max(MAX_RECIPIENTS)),
  subject: z
    .string()
    .min(1)
    .max(MAX_SUBJECT)
    .refine((subject) => !/[\p{Cc}\p{Zl}\p{Zp}]/u.test(subject), "expected one line"),
  text: z.string().min(1).max(MAX_TEXT).describe("Plain text"),
});

function toolFor(smtp: Smtp): Tool {
  return defineTool({
    name: NAME,
    description: "Send an email in plain text, without attachments. It cannot be taken back.",
    schema,
    ...SENDING,
    timeoutMs: 60_000,
    async run(mail, { signal }) {
      const { sendMail } = await import("./smtp");
      const { accepted, refusals } = await sendMail(smtp, mail, signal);
      const taken = `The mail server accepted it for ${accepted.join(", ")}.`;
      if (refusals.length === 0) return taken;
      // As a failure, so that its card does not say "done".
      throw new Error(
        `only some will get it. ${taken} Do not send it to them again. It refused ${refusals.join("; ")}`,
      );
    },
  });
}

export const sendEmail: ToolSource = (context) => {
  const { env } = context.services;
  if (!env || !wantsToSend(context, NAME)) return [];
  const smtp = readSmtp(env);
  if (!("problem" in smtp)) return [toolFor(smtp)];
  const [english, chinese] = smtp.problem;
  context.problems.push([
    `Sent without the tool ${NAME}. ${english} in .env, and restart Soulscope.`,
    `本次没有提供 ${NAME} 工具。请在 .env 中${chinese}，然后重启 Soulscope。`,
  ]);
  return [];
};
