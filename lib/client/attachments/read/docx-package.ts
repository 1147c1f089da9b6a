import { type UnzipFileInfo, type Unzipped, unzipSync } from "fflate";
import { headOf } from "./kinds";
import { MAX_XML_BYTES, MAX_XML_TAGS } from "./limits";
import { damaged, tooManyTags, unpacksTooLarge } from "./refusals";
import { type Unsupported, unsupported } from "./unsupported";

/** Far more than any document has. A ZIP can claim billions. */
const MAX_ENTRIES = 100_000;
const LESS_THAN = 0x3c;

const BY_ENTRY: [RegExp, Unsupported][] = [
  [/^xl\/workbook\./, "spreadsheet"],
  [/^ppt\/presentation\./, "slides"],
  [/^Index\/Document\.iwa$/, "iwork"],
];
/** These begin with an entry that holds their media type, uncompressed. */
const BY_MEDIA_TYPE: [string, Unsupported][] = [
  ["opendocument.text", "odt"],
  ["opendocument.spreadsheet", "spreadsheet"],
  ["opendocument.presentation", "slides"],
  ["application/epub", "book"],
];

function entriesOf(name: string, bytes: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, {
      filter(entry) {
        if (entries.push(entry) > MAX_ENTRIES) throw new RangeError("Too many entries.");
        return false;
      },
    });
  } catch (cause) {
    if (entries.length <= MAX_ENTRIES) throw damaged(name, cause);
  }
  return entries;
}

function otherKind(bytes: Uint8Array, entries: UnzipFileInfo[]): Unsupported {
  const head = headOf(bytes);
  const known =
    BY_ENTRY.find(([pattern]) => entries.some(({ name }) => pattern.test(name))) ??
    BY_MEDIA_TYPE.find(([type]) => head.includes("mimetype") && head.includes(type));
  return known?.[1] ?? "archive";
}

const isXml = ({ name }: UnzipFileInfo): boolean =>
  /^(\[Content_Types\]\.xml|_rels\/\.rels|word\/(_rels\/)?[^/]+\.(xml|rels))$/.test(name);

function countTags(xml: Uint8Array): number {
  let count = 0;
  for (let at = xml.indexOf(LESS_THAN); at >= 0; at = xml.indexOf(LESS_THAN, at + 1)) count++;
  return count;
}

/** The XML of a DOCX, within the limits. Any other ZIP is refused by what it holds. */
export function unpackDocx(name: string, bytes: Uint8Array): Unzipped {
  const entries = entriesOf(name, bytes);
  if (!entries.some((entry) => /^word\/document\d*\.xml$/.test(entry.name)))
    throw unsupported(name, otherKind(bytes, entries));
  // fflate unpacks an entry into a buffer of its stated size, so one that lies gets no more.
  const size = entries.filter(isXml).reduce((sum, entry) => sum + Math.max(entry.size, entry.originalSize), 0);
  if (size > MAX_XML_BYTES) throw unpacksTooLarge(name, MAX_XML_BYTES);
  let parts: Unzipped;
  try {
    parts = unzipSync(bytes, { filter: isXml });
  } catch (cause) {
    throw damaged(name, cause);
  }
  if (Object.values(parts).reduce((sum, xml) => sum + countTags(xml), 0) > MAX_XML_TAGS)
    throw tooManyTags(name, MAX_XML_TAGS);
  return parts;
}
