// Numbers as text, by the rules of package number, whose names these share. A test holds the two together.

/** The mark before a number that is not shown with all its digits. */
const approx = "≈";

/** @type {(format: string, ...values: string[]) => string} Fills in a format from Go, whose verbs are all like %[1]s. */
const fill = (format, ...values) => format.replace(/%\[(\d)\]s/g, (_, n) => values[n - 1]);

/** @typedef {{sign: string, digits: string, point: number}} Decimal The number 0.digits × 10^point, with no zero at either end of digits. */

/** @type {(text: string) => Decimal | undefined} */
const parseDecimal = (text) => {
  const [, sign, whole, fraction = "", exponent = "0"] = text.match(/^(-?)(\d+)(?:\.(\d*))?(?:e([+-]?\d+))?$/i) ?? [];
  if (!whole) return undefined;
  const digits = (whole + fraction).replace(/^0+/, "");
  return { sign, digits: digits.replace(/0+$/, ""), point: digits.length - fraction.length + Number(exponent) };
};

/** @type {(d: Decimal, n: number) => Decimal} Keeps n significant digits. A half goes away from zero. */
const roundDecimal = (d, n) => {
  if (d.digits.length <= n) return d;
  const kept = String(BigInt(d.digits.slice(0, n)) + (d.digits[n] < "5" ? 0n : 1n));
  return { sign: d.sign, digits: kept.replace(/0+$/, ""), point: d.point + kept.length - n };
};

/** @type {(d: Decimal) => boolean} Whether it is written with no exponent. */
const isPlain = ({ point }) => point > -6 && point <= 15;

/** @type {(d: Decimal) => string} */
const writeDecimal = (d) => {
  const { sign, digits, point } = d;
  if (!digits) return sign + "0";
  if (!isPlain(d)) return sign + (digits[0] + "." + digits.slice(1)).replace(/\.$/, "") + (point > 0 ? "e+" : "e") + (point - 1);
  if (point <= 0) return sign + "0." + "0".repeat(-point) + digits;
  return sign + (digits.padEnd(point, "0").slice(0, point) + "." + digits.slice(point)).replace(/\.$/, "");
};

/** @type {(full: string, computed: boolean) => string} A number in full if it is short or was not computed, and otherwise rounded and marked. */
const showNumber = (full, computed) => {
  if (!/e/i.test(full) && !/^-?\d{1,15}\./.test(full)) return full;
  const d = parseDecimal(full);
  if (!d) return full;
  const digits = isPlain(d) ? Math.max(6, d.point + 2) : 6;
  const whole = Number.isFinite(Number(full)) && d.digits.length <= Math.max(computed || d.point > 15 ? 12 : 15, isPlain(d) ? digits : 0);
  return whole ? writeDecimal(d) : approx + writeDecimal(roundDecimal(d, digits));
};

/** @type {(full: string, limit: number, format: string) => string} The two ends and the length of a number of over limit digits. */
const shortenNumber = (full, limit, format) => {
  const whole = full.replace(/^-/, "").split(".")[0];
  return whole.length <= limit ? full : fill(format, full.slice(0, 8), full.slice(full.indexOf(whole) + whole.length - 8), String(whole.length));
};

/** @type {(n: number) => string} A power of ten, in ECharts' rich text. */
const power = (n) => `10{raised|${n}}`;

/** @type {(text: string) => string} Turns the rich text of a power into plain text. */
const raise = (text) => text.replace(/\{raised\|(.*)\}/, (_, n) => [...n].map((d) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[d] ?? "⁻").join(""));

/** @type {(shown: string) => string} Turns an exponent into a power of ten. */
const typeset = (shown) => shown.replace(/([\d.]+)e([+-]?\d+)$/, (_, m, e) => (m === "1" ? "" : m + "×") + raise(power(Number(e))));

/** @type {(v: number) => string} The label of a tick, in rich text. Twelve digits hide the noise of arithmetic. */
const tick = (v) => {
  const plain = (/** @type {number} */ n) => String(Number(n.toPrecision(12)));
  const [m, e] = v.toExponential(11).split("e").map(Number);
  if (e >= -4 && e < 4) return plain(v);
  if (e >= 4 && e < 15) return plain(v / 10 ** (e - (e % 3))) + " kMBT"[Math.floor(e / 3)];
  return (m === 1 ? "" : m + "×") + power(e);
};

/** @type {(v: number, digits: number) => string} A number for a small place, marked if it has more digits. */
const brief = (v, digits) => {
  const d = parseDecimal(String(v));
  return raise(!d || d.digits.length <= digits ? tick(v) : approx + tick(Number(writeDecimal(roundDecimal(d, digits)))));
};

/** @type {(v: number) => number} The least of 1, 2 and 5 times a power of ten that is at least v. */
const roundStep = (v) => {
  const unit = 10 ** Math.floor(Math.log10(v));
  return unit * ([1, 2, 5].find((factor) => factor * unit >= v * (1 - 1e-9)) ?? 10);
};
