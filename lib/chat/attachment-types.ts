/** The part of a long file that is sent in its place. */
export interface Excerpt {
  by: "pages" | "passages";
  /** Places in the file's text, in order. */
  spans: [start: number, end: number][];
}

export interface TextAttachment {
  kind: "text";
  name: string;
  text: string;
  /** Where in `text` each page begins, for a file that has pages. */
  pageStarts?: number[];
  excerpt?: Excerpt;
}

export interface PictureAttachment {
  kind: "picture";
  name: string;
  /** A data URL of a PNG or a JPEG that we drew ourselves, and so has no metadata. */
  url: string;
  width: number;
  height: number;
  /** It stays in the chat, and is not sent. */
  leftOut?: boolean;
}

export type Attachment = TextAttachment | PictureAttachment;
