// Values and labels as text, by the rules of the still picture and of a chart's plain text.

/** @typedef {(cell: Cell) => string} Spelling Writes a number. */

/** @type {(cell: Cell, source: Source) => string} See option.spellNumber. */
const spellNumber = (cell, { readout, words }) =>
  (cell == null ? "-" : typeset(shortenNumber(showNumber(String(cell), readout.computed), 100, words.long)));

/** @type {(cell: Cell, source: Source) => string} A value in a tooltip. It has commas from five digits, so that a year has none. */
const spell = (cell, source) =>
  spellNumber(cell, source).replace(/^(≈?-?)(\d{5,})(?![\d…])/, (_, sign, whole) => sign + whole.replace(/\B(?=(\d{3})+$)/g, ","));

/** @type {(cell: Cell, source: Source) => string} See option.spellPlace. It has no commas, as it may be a year or a code. */
const spellPlace = (cell, source) => (/^[^e]{1,16}$/.test(String(cell ?? "")) ? String(cell) : spellNumber(cell, source));

/**
 * The text of a category or a time, for the reader or for a file. A time that is text already has more than its coordinate holds.
 * @type {(source: Source, cell: Cell, axis: Options, inFile?: boolean) => string | undefined}
 */
const nameOn = ({ readout }, cell, axis, inFile = false) => {
  if (cell == null) return undefined;
  if (axis.type === "category") {
    const label = typeof cell === "string" ? cell : axis.data[cell];
    return inFile && Object.hasOwn(readout.inFull ?? {}, label) ? readout.inFull[label] : label;
  }
  if (axis.type !== "time") return undefined;
  if (typeof cell === "string" && inFile) return cell;
  const at = typeof cell === "string" ? Date.parse(cell.replace(/[+-]\d\d:\d\d$/, "Z")) : cell;
  return formatTime(readout.layouts[Number(inFile)], at, readout.unit);
};

/** @typedef {(text: string) => number} Measure Gives the width of a text in some font. */

/** @type {(text: string, width: number, measure: Measure) => string[]} Breaks text into lines, at spaces where it can. */
const wrap = (text, width, measure) => text.split("\n").flatMap((paragraph) => {
  const lines = [""];
  for (const letter of paragraph) {
    const line = lines.pop() + letter;
    const fits = line === letter || letter === " " || measure(line) <= width;
    const space = line.lastIndexOf(" ");
    if (fits) lines.push(line);
    else if (space > 0) lines.push(line.slice(0, space), line.slice(space + 1));
    else lines.push(line.slice(0, -letter.length), letter);
  }
  return lines;
});

/** @type {(text: string, width: number, measure: Measure) => string} Cuts the middle out of a text that is too wide. */
const shorten = (text, width, measure) => {
  if (measure(text) <= width) return text;
  const letters = [...text];
  for (let kept = Math.floor(Math.min(letters.length / 2, width / 4)); kept > 0; kept--) {
    const short = letters.slice(0, kept).join("") + "…" + letters.slice(-kept).join("");
    if (measure(short) <= width) return short;
  }
  return "…";
};
