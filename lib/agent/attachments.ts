import { AppError } from "@/lib/errors";
import type { Connection } from "@/lib/model/types";
import { hasAttachments, withFilesInText, withoutPictures } from "@/lib/prompt/attachments";
import type { ChatMessage } from "@/lib/prompt/messages";
import type { TurnContext } from "./context";
import type { TurnInput } from "./input";

const isPicture = ({ role, images }: ChatMessage): boolean => role === "user" && Boolean(images?.length);
export const questionIn = (messages: readonly ChatMessage[]): ChatMessage | undefined =>
  messages.findLast(({ role }) => role === "user");

/** A picture in the question is never dropped for the user. One from an earlier round is. */
export function requireSight({ messages }: TurnInput, { isBlind, summary: { model } }: Connection): void {
  if (!isBlind || !questionIn(messages)?.images?.length) return;
  throw new AppError("pictures_unsupported", 400, [
    `${model} cannot see pictures. Leave the picture out of the question, or choose another model.`,
    `${model} 看不了图片。请从问题中去掉图片，或换一个模型。`,
  ]);
}

function requireLeave({ services, input }: TurnContext): void {
  const question = questionIn(input.messages);
  if (services.refusesAttachments && question && hasAttachments(question)) {
    throw new AppError("attachments_off", 403, [
      "Your teacher has not allowed attachments in this class. Remove them, or ask your teacher.",
      "老师没有允许在这个课堂里添加附件。请移除附件，或去问老师。",
    ]);
  }
  // A provider on the teacher's network would fetch the address.
  const isFetched = ({ images }: ChatMessage) => images?.some(({ url }) => !/^data:/i.test(url));
  if (input.actor.role === "student" && input.messages.some(isFetched)) {
    throw new AppError("attachments_off", 403, [
      "In a class a picture must be attached as a file, not as an address.",
      "课堂里的图片必须以文件形式添加，不能使用网址。",
    ]);
  }
}

/** The messages as this model may have them, with their files in their text. */
export function admitAttachments(
  context: TurnContext,
  messages: readonly ChatMessage[],
  isBlind = false,
): { messages: ChatMessage[]; lostPictures: boolean } {
  requireLeave(context);
  const { refusesAttachments } = context.services;
  if (refusesAttachments && messages.some(hasAttachments)) {
    context.problems.push([
      "Earlier attachments are not sent, since your teacher has switched attachments off.",
      "老师已关闭附件，所以之前的附件不会发送。",
    ]);
  }
  const admit = (message: ChatMessage): ChatMessage => {
    const { files: _, images: __, ...bare } = message;
    if (message.role !== "user") return bare;
    if (refusesAttachments) return withoutPictures({ ...bare, images: message.images });
    return withFilesInText(isBlind ? withoutPictures(message) : message);
  };
  return { messages: messages.map(admit), lostPictures: isBlind && messages.some(isPicture) };
}

/** "Shorten the question" is no help where its files are what is long. */
export function withAdviceOnFiles(error: unknown, { messages }: TurnInput): unknown {
  const names = questionIn(messages)
    ?.files?.map(({ name }) => name)
    .join(", ");
  if (!names || !(error instanceof AppError) || error.code !== "context_overflow") return error;
  const text = [
    `With ${names}, the question does not fit in the model's context. Edit the question and choose a part of the file, or choose a model with a larger context.`,
    `加上 ${names} 之后，问题放不进模型的上下文。请编辑问题，只选文件的一部分，或换用上下文更大的模型。`,
  ] as const;
  return new AppError(error.code, error.status, text, { details: error.details });
}
