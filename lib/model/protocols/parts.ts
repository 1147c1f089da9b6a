import type { ChatMessage, ImagePart } from "@/lib/prompt/messages";

// A question with pictures has a list of parts in place of its text. Each API has its own words for them.

type Detail = NonNullable<ImagePart["detail"]>;
export type ChatPart =
  { type: "text"; text: string } | { type: "image_url"; image_url: Pick<ImagePart, "url" | "detail"> };
export type InputPart =
  { type: "input_text"; text: string } | { type: "input_image"; image_url: string; detail: Detail };

/** "auto" is the default, and so is not kept. */
export function plainImage({ url, detail }: ImagePart): ImagePart {
  return detail && detail !== "auto" ? { url, detail } : { url };
}

/** Some providers refuse an empty text part. */
export function chatContent({ content: text, images }: ChatMessage): string | ChatPart[] {
  if (!images?.length) return text;
  const pictures = images.map((image): ChatPart => ({ type: "image_url", image_url: plainImage(image) }));
  return text ? [...pictures, { type: "text", text }] : pictures;
}

export function inputContent({ content: text, images }: ChatMessage): string | InputPart[] {
  if (!images?.length) return text;
  const pictures = images.map(
    ({ url, detail = "auto" }): InputPart => ({ type: "input_image", image_url: url, detail }),
  );
  return text ? [...pictures, { type: "input_text", text }] : pictures;
}

export function readContent(content: string | (ChatPart | InputPart)[]): Pick<ChatMessage, "content" | "images"> {
  if (typeof content === "string") return { content };
  const images = content.flatMap((part) => {
    if (part.type === "input_image") return plainImage({ url: part.image_url, detail: part.detail });
    return part.type === "image_url" ? part.image_url : [];
  });
  return { content: content.map((part) => ("text" in part ? part.text : "")).join(""), images };
}
