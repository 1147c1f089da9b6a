import { readFile as readBytes } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { AppError } from "@/lib/errors";
import { estimateTokens } from "@/lib/prompt/tokens";
import { attachedFixture as fixture, makePdf, makeSwollenPdf } from "@/lib/testing/attached-files";
import { MAX_CHARACTERS, MAX_FILE_BYTES, MAX_PAGES, MAX_XML_BYTES, MAX_XML_TAGS } from "./limits";
import { DownloadFailed } from "./messages";
import { readFile } from "./read-file";

type Content = string | Uint8Array;

const loadCMap = async (name: string) => new Uint8Array(await readBytes(`node_modules/pdfjs-dist/cmaps/${name}.bcmap`));
const fileOf = (name: string, content: Content) => new File([Buffer.from(content)], name);
const binary = (head: string, length = 64) => Buffer.from(head.padEnd(length, "\0"), "latin1");
const zipOf = (name: string, content = "") => zipSync({ [name]: strToU8(content) }, { level: 0 });

async function read(name: string, content: Content = fixture(name)) {
  const { attachment, note } = await readFile(fileOf(name, content), loadCMap);
  if (attachment.kind !== "text") throw new Error("It was read as a picture.");
  return { ...attachment, note };
}

async function expectRefusal(name: string, content: Content, cause: string): Promise<void> {
  const error = await read(name, content).catch((error) => error);
  expect(error).toBeInstanceOf(AppError);
  expect(error.text[0]).toContain(cause);
  for (const sentence of error.text) expect(sentence).toContain(`“${name}”`);
}

function docxWith(change: (xml: string) => string): Uint8Array {
  const parts = unzipSync(fixture("report.docx"));
  const xml = change(strFromU8(parts["word/document.xml"]));
  return zipSync({ ...parts, "word/document.xml": Buffer.from(xml) }, { level: 0 });
}
const withBody = (body: string) => docxWith((xml) => xml.replace(/(?<=<w:body>).*(?=<\/w:body>)/s, body));

describe("text", () => {
  const TEXT = "第一行是中文的句子。\nconst second = 2;\n";

  test.each(["utf8", "utf16-le", "utf16-be", "gb18030"])("reads %s with CRLF", async (encoding) => {
    const bytes = iconv.encode(TEXT.replaceAll("\n", "\r\n"), encoding, { addBOM: true });
    expect(await read("main.ts", bytes)).toMatchObject({ text: TEXT, note: undefined });
  });

  test.each(["BMW sold more.", "ID3 tags", "MZ", "GIF89a is old", "A PDF begins with %PDF-1.7", "<svg/>"])(
    "reads %s, whatever it resembles",
    async (text) => expect((await read("notes", text)).text).toBe(text),
  );

  test("says when a name promises another kind", async () => {
    expect((await read("paper.PDF", "<h1>Sign in</h1>")).note?.[0]).toContain("named as a PDF file");
  });

  test("takes the limit, and no more", async () => {
    expect((await read("log", "字".repeat(MAX_CHARACTERS))).text).toHaveLength(MAX_CHARACTERS);
    await expectRefusal("log", "a".repeat(MAX_CHARACTERS + 1), "1,000,000 characters");
    await expectRefusal("log", "字".repeat(MAX_CHARACTERS * 2), "1,000,000 characters");
    await expectRefusal("log", Buffer.alloc(MAX_FILE_BYTES + 1, "a"), "is 50.1 MB, and the limit is 50 MB");
  });
});

describe("PDF", () => {
  const drawing = (text: string) => `BT /F 1 Tf 9 700 Td (${text}) Tj ET\n`;

  test("keeps lines, paragraphs and cells, whatever the name", async () => {
    const { text, pageStarts = [], note } = await read("MENU", fixture("menu.pdf"));
    expect(text).toContain("the fish comes in fresh from the harbour each\nmorning");
    expect(text).toContain("soup of the day.\n\nLeek soup\t€6.50\nGrilled flounder\t€17.00");
    expect(text.slice(pageStarts[1])).toMatch(/^Desserts\s+The fig waffle/);
    expect(note).toBeUndefined();
  });

  test("says where each page begins", async () => {
    const { text, pageStarts = [] } = await read("handbook.pdf");
    expect(pageStarts.map((start) => Number.parseInt(text.slice(start), 10))).toEqual(
      Array.from({ length: 40 }, (_, at) => at + 1),
    );
    expect(text.slice(pageStarts[16], pageStarts[17]).replace(/\s+/g, " ")).toContain("each boiler every 90 days");
    expect(estimateTokens(text)).toBeGreaterThan(2 * 8192);
  });

  test("reads Chinese without stray spaces or broken lines", async () => {
    const { text } = await read("chinese.pdf");
    expect(text).toMatch(/^图书馆通知\n\n自十月一日起，西门的自行车停放区将暂停使用，请各位用户改从北门进入。馆长/);
    expect(text).toContain("第二章 借阅规则\n\n每人最多借 12 本书");
  });

  test("reads CJK fonts that are not embedded, and never without their tables", async () => {
    const name = "chinese-no-font.pdf";
    const text = "会议定于星期三下午两点，在三楼召开。\n\n会議は水曜日です。";
    expect(await read(name)).toMatchObject({ text, note: undefined });
    const offline = () => Promise.reject(new TypeError("Failed to fetch"));
    await expect(readFile(fileOf(name, fixture(name)), offline)).rejects.toBeInstanceOf(DownloadFailed);
  });

  test("reads a filled form, one with an owner's password, and one after junk", async () => {
    expect((await read("form.pdf")).text).toBe("Application for an allotment\n\nApplicant: Ines Okafor");
    expect((await read("owner-password.pdf")).text).toContain("The gate code");
    expect((await read("a", Buffer.concat([Buffer.from("HTTP 200\n"), fixture("menu.pdf")]))).text).toContain("Leek");
  });

  test("names the pages that gave no text", async () => {
    const { text, pageStarts = [], note } = await read("part-scan.pdf");
    expect(note?.[0]).toBe("No text was read from pages 3–4, which are scanned or blank.");
    expect(text.slice(pageStarts[4])).toBe("The total is 80 euros.");
    expect((await read("a.pdf", makePdf(drawing("Scanned by a phone"), 3))).note?.[0]).toContain("hardly any text");
  });

  test("calls a page that cannot be unpacked damaged, and not a scan", async () => {
    await expectRefusal(
      "a.pdf",
      makePdf(drawing("Hello"), 1, (stream) => stream.fill(255, 2)),
      "damaged",
    );
  });

  test("refuses what is past a limit", async () => {
    await expectRefusal("a.pdf", makePdf(drawing("a"), MAX_PAGES + 1), "has 2,001 pages");
    await expectRefusal("a.pdf", makePdf(drawing("i".repeat(2000)).repeat(100), 6), "1,000,000 characters");
    await expectRefusal("a.pdf", makeSwollenPdf(), "unpacks to more than the limit of 128 MB");
  });
});

describe("DOCX", () => {
  test("keeps headings, lists, tables, links and footnotes", async () => {
    const { text, note } = await read("report", fixture("report.docx"));
    expect(text.split("\n\n")).toEqual([
      "# Orchard report",
      "The harvest was early.[^1] See [the plan](https://example.org/plan) for 10^2 m of ~~old~~ new fence.",
      "## Tasks",
      "1. Prune the pears\n   - north row\n   - south row\n2. Mend the gate",
      "Then, in spring:",
      "1. Graft the plums",
      "| Fruit | Crates |\n| --- | --- |\n| Apple | 41 |\n| 梨 | 17 |",
      "The yield is [equation].",
      "[^1]: By nine days, against last year.",
    ]);
    expect(note?.[0]).toBe("Its equations were not read.");
  });

  test("numbers on past a paragraph, and keeps merged cells in their columns", async () => {
    const { text, note } = await read("rota.docx");
    expect(text).toContain("1. 检查门窗\n\n包括地下室。\n\n2. 关闭电源");
    expect(text).toContain("| 时间 |  | 姓名 |\n| --- | --- | --- |\n| 周一 | 上午 | 王芳 |\n|  | 下午 | 李明 |");
    expect(note?.[1]).toBe("其中的图片没有被读取。");
  });

  test("refuses what is past a limit, or has no text", async () => {
    const long = `<w:p><w:r><w:t>${"a".repeat(MAX_CHARACTERS + 1)}</w:t></w:r></w:p>`;
    await expectRefusal("a.docx", withBody(long), "1,000,000 characters");
    await expectRefusal("a.docx", withBody("<w:p/>".repeat(MAX_XML_TAGS)), "1,000,000 XML tags");
    await expectRefusal("a.docx", withBody("<w:p/>"), "is empty");
    await expectRefusal("a.docx", withBody("<w:altChunk/>"), "a web page wrapped as a DOCX");
  });

  test("unpacks neither a bomb, nor more than an entry says that it holds", async () => {
    const zip = Buffer.from(zipSync({ "word/document.xml": Buffer.alloc(MAX_XML_BYTES + 1, " ") }, { level: 1 }));
    await expectRefusal("a.docx", zip, "unpacks to more than the limit of 40 MB");
    // In the directory at the end, an entry's unpacked size stands 22 bytes before its name.
    zip.writeUInt32LE(100, zip.lastIndexOf("word/document.xml") - 22);
    await expectRefusal("a.docx", zip, "damaged");
  });
});

test.each<[string, Content, string]>([
  ["scan.pdf", fixture("scan.pdf"), "it is a scan"],
  ["locked.pdf", fixture("locked.pdf"), "locked with a password"],
  ["locked.docx", fixture("locked.docx"), "locked with a password"],
  ["half.pdf", fixture("menu.pdf").subarray(0, 9000), "damaged"],
  ["half.docx", fixture("report.docx").subarray(0, 9000), "damaged"],
  ["zeros.docx", binary(""), "damaged"],
  ["crates.docx", fixture("crates.xlsx"), "a spreadsheet"],
  ["talk", zipOf("ppt/presentation.xml"), "a presentation"],
  ["essay", zipOf("mimetype", "application/vnd.oasis.opendocument.text"), "an OpenDocument text"],
  ["code.zip", zipOf("main.ts"), "an archive"],
  ["code.gz", gzipSync("text"), "an archive"],
  ["old", Buffer.concat([binary("\xd0\xcf\x11\xe0"), Buffer.from("WordDocument\0", "utf16le")]), "an old Word"],
  ["letter.doc", "{\\rtf1\\ansi Hello}", "an RTF document"],
  ["song", binary("ID3\x04"), "a sound recording"],
  ["film", binary("\0\0\0\x18ftypisom"), "a video"],
  ["tool", binary("\x7fELF"), "a program"],
  ["data.bin", binary("\x01\x02"), "not a kind of file that Soulscope knows"],
  ["empty.txt", "", "is empty"],
  ["blank.txt", " \n", "is empty"],
  ["vast.png", binary("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\x75\x30"), "30,000 × 30,000 pixels"],
  ["vast.bmp", binary(`BM${"\0".repeat(12)}\x28\0\0\0\x30\x75\0\0\xd0\x8a\xff\xff`), "30,000 × 30,000 pixels"],
])("refuses %s with its cause", expectRefusal);

test("a long video is refused as a video, and a folder as a folder", async () => {
  await expectRefusal("film", binary("\0\0\0\x18ftypisom", MAX_FILE_BYTES + 1), "a video");
  const folder = Object.assign(fileOf("src", ""), { arrayBuffer: () => Promise.reject(new Error("NotFoundError")) });
  await expect(readFile(folder, loadCMap)).rejects.toThrow("“src” is a folder");
});

test.each(["part-scan.pdf", "report.docx"])("%s with any part spoilt is read, or refused with a cause", (name) => {
  const spoilt = fc.asyncProperty(fc.nat(fixture(name).length), fc.nat(200), fc.nat(255), async (at, length, byte) => {
    const bytes = fixture(name);
    const outcome = await read(name, bytes.fill(byte, at, Math.min(at + length, bytes.length))).catch((error) => error);
    expect(outcome instanceof AppError || outcome.text.length > 0).toBe(true);
  });
  return fc.assert(spoilt, { seed: 15, numRuns: 30 });
});
