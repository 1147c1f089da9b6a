/** A run of letters as pdf.js finds it. `transform` is its matrix on the page. */
export interface Piece {
  str: string;
  transform: number[];
  width: number;
  hasEOL: boolean;
}

/** Places are measured along and across the direction of writing, so that a turned page reads the same. */
interface Line {
  text: string;
  across: number;
  end: number;
  size: number;
}

const HAN = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}";
const MARKS = "\\u3001-\\u303f\\uff01-\\uff20";
const SPACE_IN_CHINESE = new RegExp(`(?<=[${HAN}]) (?=[${HAN}])`, "gu");
const SPACE_BY_A_MARK = new RegExp(`(?<=[${MARKS}]) (?=[${HAN}${MARKS}])|(?<=[${HAN}]) (?=[${MARKS}])`, "gu");
const SPACE_BY_A_LONE_CHARACTER = new RegExp(`(?<=(?<![${HAN}])[${HAN}]) (?=[${HAN}](?![${HAN}]))`, "gu");
const ENDS_MID_SENTENCE = new RegExp(`[${HAN}，、]$`, "u");
const STARTS_IN_CHINESE = new RegExp(`^[${HAN}${MARKS}]`, "u");

/** A font draws a character and its radical with one glyph, and the PDF then often names the radical. */
const RADICALS = "⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲";
const CHARACTERS = "民虎西见角贝车長长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀";

/** NFKC on all of it would also flatten full-width punctuation, and make 102 of 10². */
function normalise(text: string): string {
  return text.replace(
    /[\u2e80-\u2fdf\uf900-\ufb06]/g,
    (sign) => CHARACTERS[RADICALS.indexOf(sign)] ?? sign.normalize("NFKC"),
  );
}

/** Spaced-out Chinese comes with a space in each gap. One or two between whole words are the author's. */
function withoutStraySpaces(line: string): string {
  const isSpacedOut = (line.match(SPACE_IN_CHINESE)?.length ?? 0) > 2;
  return line.replace(isSpacedOut ? SPACE_IN_CHINESE : SPACE_BY_A_LONE_CHARACTER, "").replace(SPACE_BY_A_MARK, "");
}

function linesOf(pieces: readonly Piece[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, transform, width, hasEOL } of pieces) {
    if (str.trim()) {
      const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform;
      const [unit, size] = [Math.hypot(a, b) || 1, Math.hypot(c, d)];
      const [start, across] = [(x * a + y * b) / unit, (y * a - x * b) / unit];
      // pdf.js marks no line's end between two text objects, such as a page's body and its stamp.
      if (!line || Math.abs(across - line.across) > Math.max(size, line.size) * 1.1) {
        line = { text: "", across, end: start, size };
        lines.push(line);
      }
      // A gap of more than a letter or so divides a table's cells.
      if (start - line.end > size * 1.2) line.text = `${line.text.trimEnd()}\t`;
      line.text += str;
      line.end = start + width;
    } else if (line && str) line.text += " ";
    if (hasEOL) line = undefined;
  }
  return lines.map((one) => ({ ...one, text: withoutStraySpaces(normalise(one.text)).trim() }));
}

/** A page's lines, with a blank one between paragraphs, and a tab between cells. */
export function pageText(pieces: readonly Piece[]): string {
  const lines = linesOf(pieces);
  const drops = lines.map((line, at) => ((lines[at - 1]?.across ?? line.across) - line.across) / line.size);
  const steps = drops.filter((drop) => drop > 0.8).sort((a, b) => a - b);
  const leading = Math.min(steps[Math.floor(steps.length / 4)] ?? 0, 2.4);
  const margin = lines.reduce((most, { end }) => Math.max(most, end), Number.NEGATIVE_INFINITY);

  function breakBetween(above: Line, line: Line, drop: number): string {
    if (drop > leading * 1.25 || drop < -1) return "\n\n";
    // Chinese wraps in the middle of a word, which a search would then miss.
    const isFull = above.end > margin - above.size * 2 && above.text.length > 15 && !above.text.includes("\t");
    return isFull && ENDS_MID_SENTENCE.test(above.text) && STARTS_IN_CHINESE.test(line.text) ? "" : "\n";
  }

  const text = lines
    .map((line, at) => {
      const above = lines[at - 1];
      return (above ? breakBetween(above, line, drops[at] ?? 0) : "") + line.text;
    })
    .join("");
  // The radical ⼾ stands for both forms, and NFKC picks the traditional one.
  return /[这们个为与对时发]/.test(text) ? text.replaceAll("戶", "户") : text;
}
