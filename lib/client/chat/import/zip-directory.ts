// An export may be gigabytes of pictures around one JSON file. fflate reads a ZIP only whole or from its start, so
// this reads the directory at its end, and fflate inflates the entries that are wanted.

const SIGNS = { local: 0x04034b50, listed: 0x02014b50, end: 0x06054b50, end64: 0x06064b50, locator: 0x07064b50 };
/** In a field of 32 bits, this says that the ZIP64 record has the value. */
const SEE_ZIP64 = 0xffffffff;
const LOCAL_HEADER_BYTES = 30;
const MAX_DIRECTORY_BYTES = 128 * 1024 * 1024;
const SCAN_BYTES = 4 * 1024 * 1024;
const NAME_ROOM = 2048;

export interface ZipEntry {
  name: string;
  /** Of its local header. */
  offset: number;
  method: number;
  isLocked: boolean;
  packedSize: number;
  /** Unknown without the directory. */
  size?: number;
}

async function viewOf(zip: Blob, start: number, length: number): Promise<DataView> {
  return new DataView(await zip.slice(start, start + length).arrayBuffer());
}

const u16 = (view: DataView, at: number): number => view.getUint16(at, true);
const u32 = (view: DataView, at: number): number => view.getUint32(at, true);
const u64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));
const names = new TextDecoder();
const nameAt = (view: DataView, at: number, length: number): string =>
  names.decode(view.buffer.slice(at, at + length) as ArrayBuffer).replaceAll("\\", "/");

export async function isZip(file: Blob): Promise<boolean> {
  const start = await viewOf(file, 0, 4);
  return start.byteLength === 4 && [SIGNS.local, SIGNS.end].includes(u32(start, 0));
}

async function findDirectory(zip: Blob): Promise<{ start: number; length: number } | undefined> {
  // The last record may be followed by a comment of up to 64 KB.
  const tail = await viewOf(zip, Math.max(0, zip.size - 66_000), 66_000);
  let at = tail.byteLength - 22;
  while (at >= 0 && u32(tail, at) !== SIGNS.end) at--;
  if (at < 0) return undefined;
  if (at < 20 || u32(tail, at - 20) !== SIGNS.locator) return { start: u32(tail, at + 16), length: u32(tail, at + 12) };
  const end = await viewOf(zip, u64(tail, at - 12), 56);
  return u32(end, 0) === SIGNS.end64 ? { start: u64(end, 48), length: u64(end, 40) } : undefined;
}

function listedEntry(view: DataView, at: number): ZipEntry {
  const extras = at + 46 + u16(view, at + 28);
  let extra = extras;
  while (extra < extras + u16(view, at + 30) - 4 && u16(view, extra) !== 1) extra += 4 + u16(view, extra + 2);
  // The ZIP64 record holds only the values that did not fit, in this order.
  let wide = 0;
  const [size, packedSize = 0, offset = 0] = [24, 20, 42].map((field) =>
    u32(view, at + field) === SEE_ZIP64 ? u64(view, extra + 4 + 8 * wide++) : u32(view, at + field),
  );
  const name = nameAt(view, at + 46, u16(view, at + 28));
  return { name, offset, method: u16(view, at + 10), isLocked: (u16(view, at + 8) & 1) === 1, packedSize, size };
}

/** Undefined where the directory is missing or damaged, as in a download that broke off. */
export async function listEntries(zip: Blob): Promise<ZipEntry[] | undefined> {
  try {
    const place = await findDirectory(zip);
    if (!place || place.length > MAX_DIRECTORY_BYTES) return undefined;
    const view = await viewOf(zip, place.start, place.length);
    const entries: ZipEntry[] = [];
    for (let at = 0; at < place.length; at += 46 + u16(view, at + 28) + u16(view, at + 30) + u16(view, at + 32)) {
      if (u32(view, at) !== SIGNS.listed) return undefined;
      entries.push(listedEntry(view, at));
    }
    return entries;
  } catch (error) {
    // A record pointed past the end.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Without a directory: finds each entry by its own header, and takes it to reach to the next. */
export async function salvageEntries(zip: Blob): Promise<ZipEntry[]> {
  const entries: ZipEntry[] = [];
  for (let start = 0; start < zip.size; start += SCAN_BYTES) {
    const view = await viewOf(zip, start, SCAN_BYTES + NAME_ROOM);
    const bytes = new Uint8Array(
      view.buffer,
      0,
      Math.max(0, Math.min(SCAN_BYTES, view.byteLength - LOCAL_HEADER_BYTES)),
    );
    for (let at = bytes.indexOf(0x50); at >= 0; at = bytes.indexOf(0x50, at + 1)) {
      if (u32(view, at) !== SIGNS.local || ![0, 8].includes(u16(view, at + 8))) continue;
      const [offset, last] = [start + at, entries.at(-1)];
      if (last) last.packedSize = Math.min(last.packedSize, offset - last.offset);
      const name = nameAt(view, at + LOCAL_HEADER_BYTES, Math.min(NAME_ROOM, u16(view, at + 26)));
      // A writer that streams leaves the size at zero, and puts it after the data.
      const packedSize = Math.min(u32(view, at + 18) || zip.size, zip.size - offset);
      entries.push({ name, offset, method: u16(view, at + 8), isLocked: (u16(view, at + 6) & 1) === 1, packedSize });
    }
  }
  return entries;
}

/** The entry's bytes as they lie in the ZIP, or undefined where the directory points at something else. */
export async function packedBytes(zip: Blob, { offset, packedSize }: ZipEntry): Promise<Blob | undefined> {
  const header = await viewOf(zip, offset, LOCAL_HEADER_BYTES);
  if (header.byteLength < LOCAL_HEADER_BYTES || u32(header, 0) !== SIGNS.local) return undefined;
  const start = offset + LOCAL_HEADER_BYTES + u16(header, 26) + u16(header, 28);
  return zip.slice(start, start + packedSize);
}
