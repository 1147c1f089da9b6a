import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strToU8, Zip, ZipDeflate, zipSync } from "fflate";
import sharp from "sharp";
import { expect, onTestFinished, test, vi } from "vitest";
import { importPersonas } from "@/lib/cli/import";
import { AppError } from "@/lib/errors";
import { cardJson, cardPng, claimingPng } from "@/lib/testing/cards";
import { MARA } from "@/lib/testing/mara";
import { startTestApp } from "@/lib/testing/test-app";
import { toPersona } from "../persona";
import { MAX_CHARX_ENTRIES } from "./charx";
import { readImport } from "./read";

const plain = (width: number, height: number, background = "#ff0000") =>
  sharp({ create: { width, height, channels: 4, background } });
/** Red above and blue below, with a place in its EXIF. */
const portrait = async () =>
  plain(300, 900, "#0000ff")
    .composite([{ input: await plain(300, 450).png().toBuffer(), top: 0, left: 0 }])
    .withExif({ IFD0: { ImageDescription: "SECRET-PLACE" }, IFD3: { GPSLatitude: "30/1 15/1 0/1" } });

function read(bytes: Uint8Array) {
  const [{ source, leftOut }] = readImport(bytes).personas;
  const { settings } = toPersona(source);
  const face = Buffer.from(settings.avatar?.split(",")[1] ?? "", "base64");
  return { ...settings, source, face, notes: leftOut.map(([english]) => english).join("\n") };
}

async function looks(face: Buffer) {
  const { data, info } = await sharp(face).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  const corner = [...data.subarray(-4)].map((value) => Math.round(value / 128));
  return { size: [info.width, info.height], corner };
}

const icon = (uri: string, name = "main") => ({ type: "icon", name, uri, ext: "png" });
const charx = (files: Record<string, Uint8Array>, assets = [icon("embeded://assets/icon/main.png")]) =>
  Buffer.from(zipSync({ ...files, "card.json": strToU8(cardJson({ ...MARA, assets })) }));
const withIcon = (picture: Uint8Array) => read(charx({ "assets/icon/main.png": picture }));

test("a picture of any kind becomes a small square of its upper part, and brings nothing else along", async () => {
  const picture = await portrait();
  const pngs = [{}, { progressive: true }, { palette: true }].map((options) => picture.clone().png(options).toBuffer());
  const jpegs = [{}, { progressive: true }].map((options) => picture.clone().jpeg(options).toBuffer());
  const deep = await picture.clone().toColourspace("rgb16").png().toBuffer();
  const cards = [
    ...[...(await Promise.all(pngs)), deep].map((png) => read(cardPng(png, MARA))),
    ...(await Promise.all(jpegs)).map(withIcon),
  ];
  expect((await jpegs[0]).includes("SECRET-PLACE")).toBe(true);
  for (const { face, notes } of cards) {
    expect([await looks(face), notes]).toEqual([{ size: [128, 128], corner: [2, 0, 0, 2] }, ""]);
    expect(face.toString("latin1")).not.toMatch(/SECRET|chara|Exif/);
  }
  const clear = read(cardPng(await plain(40, 40, "#00ff0080").png().toBuffer(), MARA));
  expect(await looks(clear.face)).toEqual({ size: [40, 40], corner: [0, 2, 0, 1] });
});

test("a small WebP is kept without its EXIF, and a data URL is a picture too", async () => {
  const webp = await (await portrait()).webp().toBuffer();
  const { face } = withIcon(webp);
  expect([webp.includes("SECRET"), face.includes("SECRET"), (await looks(face)).size]).toEqual([
    true,
    false,
    [300, 900],
  ]);
  const url = `data:image/png;base64,${(await plain(200, 200).png().toBuffer()).toString("base64")}`;
  for (const fields of [{ assets: [icon(url)] }, { avatar: url }]) {
    const card = read(Buffer.from(cardJson({ ...MARA, ...fields })));
    expect([(await looks(card.face)).size, card.source.includes(url)]).toEqual([[128, 128], false]);
  }
});

test("a picture that cannot be used costs only the face, and the reason is given", async () => {
  const png = await plain(50, 50).png().toBuffer();
  const full = { ...MARA, description: "x".repeat(512 * 1024 - read(Buffer.from(cardJson(MARA))).source.length - 50) };
  const longWebp = Buffer.concat([Buffer.from("RIFF\0\0\0\0WEBPVP8 \0\0\x02\0"), Buffer.alloc(0x20000)]);
  const cards = [
    [read(cardPng(claimingPng(60_000, 60_000, Buffer.alloc(9)), MARA)), "17 million pixels"],
    [read(cardPng(claimingPng(4, 4, Buffer.alloc(5_000_000), true), MARA)), "damaged"],
    [read(cardPng(claimingPng(40, 40, Buffer.alloc(9)), MARA)), "damaged"],
    [read(charx({})), "missing"],
    [withIcon(strToU8("<svg/>")), "not a PNG, JPEG or WebP"],
    [withIcon(longWebp), "64 KB"],
    [read(cardPng(png, full)), "no room"],
  ] as const;
  for (const [{ name, avatar, notes }, reason] of cards)
    expect([name, avatar, notes]).toEqual(["Mara", undefined, expect.stringContaining(reason)]);
});

test("a CHARX file is read behind a JPEG, streamed, or zipped with its folder, and takes its main icon", async () => {
  const [red, blue] = await Promise.all(["#ff0000", "#0000ff"].map((colour) => plain(8, 8, colour).png().toBuffer()));
  const cover = await plain(8, 8, "#00ff00").jpeg().toBuffer();
  const assets = [icon("embeded://a.png", "other"), icon("embeded://../B.png"), icon("https://example.com/c.png", "c")];
  const two = read(Buffer.concat([cover, charx({ "a.png": red, "../b.png": blue }, assets)]));
  expect((await looks(two.face)).corner).toEqual([0, 0, 2, 2]);
  expect(two.card).toMatchObject({ character_book: MARA.character_book, assets: [assets[2]] });
  expect(two.notes).toContain("Other pictures and sounds in the card: 1");
  expect((await looks(read(Buffer.concat([cover, charx({}, [])])).face)).corner).toEqual([0, 2, 0, 2]);
  expect(read(charx({}, [icon("ccdefault:")]))).toMatchObject({ name: "Mara", face: Buffer.alloc(0) });

  const parts: Uint8Array[] = [];
  const stream = new Zip((_, part) => parts.push(part));
  const card = strToU8(`\uFEFF${cardJson({ ...MARA, assets: [icon("embeded://a.png")] })}`);
  for (const [name, bytes] of Object.entries({ "mara/a.png": red, "mara/Card.JSON": card })) {
    const entry = new ZipDeflate(name);
    stream.add(entry);
    entry.push(bytes, true);
  }
  stream.end();
  expect((await looks(read(Buffer.concat(parts)).face)).corner).toEqual([2, 0, 0, 2]);
});

test("a CHARX file that is past a limit, cut short or without a card is refused with the cause", async () => {
  const bomb = Buffer.from(zipSync({ "card.json": new Uint8Array(17 * 1024 * 1024) }, { level: 1 }));
  // It claims to unpack to 10 bytes.
  bomb.writeUInt32LE(10, 22);
  expect(() => readImport(bomb)).toThrow("over 16 MB");
  const many = Object.fromEntries(Array.from({ length: MAX_CHARX_ENTRIES }, (_, at) => [`f${at}`, new Uint8Array()]));
  expect(() => readImport(charx(many))).toThrow("5000 entries");
  expect(() => readImport(charx({}).subarray(0, 100))).toThrow("cut short");
  expect(() => readImport(zipSync({ "a.txt": strToU8("a") }))).toThrow("no card.json");
  const photo = await plain(8, 8).jpeg().toBuffer();
  expect(() => readImport(photo)).toThrow("no character card");

  const png = await plain(8, 8).png().toBuffer();
  const files = [charx({ "assets/icon/main.png": png }), Buffer.concat([photo, charx({}, [])]), cardPng(png, MARA)];
  const survives = fc.property(fc.constantFrom(...files), fc.nat(900), fc.nat(255), (file, at, byte) => {
    try {
      return readImport(Buffer.from(file).fill(byte, at % file.length, (at % file.length) + 1)).personas.length > 0;
    } catch (error) {
      return error instanceof AppError;
    }
  });
  fc.assert(survives, { seed: 15, numRuns: 80 });
});

test("the command imports a face, which follows a rename, a copy, the trash and an export", async () => {
  const site = await startTestApp();
  const log = vi.spyOn(console, "log").mockImplementation(() => undefined);
  onTestFinished(() => log.mockRestore());
  const file = join(site.workspace, "mara.charx");
  writeFileSync(file, charx({ "assets/icon/main.png": await (await portrait()).png().toBuffer() }));
  expect(await importPersonas.run({ options: site.app.options, flags: {}, operands: [file] })).toBe(0);
  const { avatar } = read(readFileSync(file));
  expect(avatar).toMatch(/^data:image\/jpeg;base64,/);

  const call = async (path: string, init = {}) => (await site.fetch(`/api/${path}`, init)).json();
  expect(await call("personas/mara/rename", { json: { name: "Ma" } })).toMatchObject({ id: "ma", avatar });
  expect(await call("personas/ma/duplicate", { json: { name: "Twin" } })).toMatchObject({ avatar });
  const receipt = await call("personas/ma", { method: "DELETE" });
  expect(await call("persona-trash")).toMatchObject([{ avatar }]);
  await call("personas/ma/undelete", { json: receipt });
  expect(await call("personas")).toContainEqual(expect.objectContaining({ id: "ma", avatar }));
  for (const format of ["soul", "card"]) {
    const { text } = await call(`personas/ma/export?format=${format}`);
    expect(read(Buffer.from(text))).toMatchObject({ avatar, card: { character_book: MARA.character_book } });
  }
});
