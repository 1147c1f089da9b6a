import fc from "fast-check";
import { expect, test } from "vitest";
import { ReplyText } from "./reply-text";

const text = (maxLength: number) => fc.string({ unit: fc.constantFrom("a", "b", "喵", "🐈"), minLength: 1, maxLength });

test("with a token for each byte, it sends whole characters and nothing from the stop string on", () => {
  const property = fc.property(text(20), text(3), (whole, stop) => {
    const reply = new ReplyText<number>((bytes) => Buffer.from(bytes).toString(), [stop]);
    const pieces: string[] = [];
    for (const byte of Buffer.from(whole)) if (!reply.stopped) pieces.push(reply.push(byte));
    pieces.push(reply.rest());
    expect(pieces.join("")).toBe(whole.split(stop)[0]);
    expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
    expect(reply.stopped).toBe(whole.includes(stop));
  });
  fc.assert(property, { seed: 1 });
});
