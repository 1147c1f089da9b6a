/** The line of a persona's file that holds its picture: what stands before the URL, then the URL. */
export const AVATAR_PICTURE = /^(avatar: +["']?)(data:image\/(?:png|jpeg|webp|gif);base64,[\w+/=]+)/m;

export function withoutPicture(source: string): string {
  return source.replace(new RegExp(`${AVATAR_PICTURE.source}["']?\\n`, "m"), "");
}
