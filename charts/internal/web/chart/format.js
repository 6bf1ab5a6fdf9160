// Numbers, times and labels as text, by the rules of the still picture and of a chart's plain text.

/** @type {(format: string, ...values: string[]) => string} Fills in a format from Go, whose verbs are all like %[1]s. */
const fill = (format, ...values) => format.replace(/%\[(\d)\]s/g, (_, n) => values[n - 1]);

/** @type {(v: number) => string} Twelve digits hide the noise of arithmetic. */
const plain = (v) => String(Number(v.toPrecision(12)));

/** @type {(n: number) => string} A power of ten, in ECharts' rich text. */
const power = (n) => `10{raised|${n}}`;

/** @type {(text: string) => string} Turns the rich text of a power into plain text. */
const raise = (text) => text.replace(/\{raised\|(.*)\}/, (_, n) => [...n].map((d) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[d] ?? "⁻").join(""));

/** @type {(v: number) => string} See number.Tick. */
const tick = (v) => {
  const [m, e] = v.toExponential(11).split("e").map(Number);
  if (e >= -4 && e < 4) return plain(v);
  if (e >= 4 && e < 15) return plain(v / 10 ** (e - (e % 3))) + " kMBT"[Math.floor(e / 3)];
  return (m === 1 ? "" : m + "×") + power(e);
};

/** @type {(v: any) => string} See number.Brief. */
const brief = (v) => raise(tick(Number(Number(v ?? 0).toPrecision(4))));

/** @type {(v: number) => number} See number.Step. */
const roundStep = (v) => {
  const unit = 10 ** Math.floor(Math.log10(v));
  return unit * ([1, 2, 5].find((factor) => factor * unit >= v) ?? 10);
};

/** @type {(at: number) => string} A date, and the time of day unless it is midnight. */
const formatTime = (at) => new Date(at).toISOString().replace("T", " ").replace(/\.?0*Z$/, "").replace(/:00$/, "").replace(/ 00:00$/, "");

/** @type {(digits: string) => string} Puts commas in the whole part of a number. */
const group = (digits) => digits.replace(/^(-?)(\d+)/, (_, sign, whole) => {
  const first = whole.length % 3 || 3;
  return sign + whole.slice(0, first) + whole.slice(first).replace(/.../g, ",$&");
});

/** @type {(cell: Cell) => boolean} Whether a tooltip shows only the ends of a number. */
const isLong = (cell) => typeof cell === "string" && /^-?\d{101,}$/.test(cell);

/**
 * Writes a value with no digit that is not true. As in a table, a fraction keeps six digits, and one decimal at least.
 * @type {(cell: Cell, words: Source["words"], digits?: number) => string}
 */
const spell = (cell, words, digits = 6) => {
  if (cell == null) return "-";
  if (typeof cell === "number") {
    const rounded = Math.abs(cell) >= 10 ** (digits - 1) ? cell.toFixed(1) : cell.toPrecision(digits);
    // A fraction that rounds to a whole number keeps its zeros, unless only the noise of arithmetic is lost.
    return group(Number.isInteger(Number(cell.toPrecision(15))) || !Number.isInteger(Number(rounded)) ? String(Number(rounded)) : rounded);
  }
  if (isLong(cell)) {
    const grouped = group(cell);
    return fill(words.long, grouped.slice(0, grouped.indexOf(",", 12)), grouped.slice(-7), group(String(cell.replace("-", "").length)));
  }
  const [, mantissa, exponent] = cell.match(/^(-?[\d.]+)e\+?(\d+)$/) ?? [];
  if (!exponent) return group(cell);
  return "≈" + (exponent < 15 ? tick(Number(cell)) : Number(Number(mantissa).toFixed(6)) + "×" + raise(power(Number(exponent))));
};

/** @type {(cell: Cell, axis: Options) => string | undefined} The text of a category or a time. */
const nameOn = (cell, axis) => {
  if (cell == null) return undefined;
  if (axis.type === "category") return typeof cell === "string" ? cell : axis.data[cell];
  return axis.type === "time" ? formatTime(cell) : undefined;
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
