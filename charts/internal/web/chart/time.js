// Times as text and as ticks, by the rules of option/time.go, whose names these share. A test holds the two together.

/** @typedef {"" | "clock" | "day" | "month" | "quarter" | "year"} TimeUnit */
/** @typedef {{whole: Record<string, string>, short: Record<string, string>}} Layouts */
/** @typedef {{months: number, length: number}} Stride */

const [secondLength, minuteLength, hourLength, dayLength] = [1e3, 60e3, 3600e3, 86400e3];
const monthLength = 30.4 * dayLength;

/** @type {(at: number, layout: string) => string} */
const formatDate = (at, layout) => {
  const t = new Date(Math.floor(at));
  const [month, day] = [t.getUTCMonth() + 1, t.getUTCDate()];
  const padded = (/** @type {number} */ n, width = 2) => String(n).padStart(width, "0");
  /** @type {Record<string, string | number>} */
  const parts = {
    2006: padded(t.getUTCFullYear(), 4), Jan: t.toUTCString().slice(8, 11), "01": padded(month), "02": padded(day), 1: month, 2: day, "#": Math.ceil(month / 3),
  };
  return layout.replace(/2006|Jan|0?[12]|#/g, (part) => String(parts[part]));
};

/** @type {(at: number) => string} The time of day, with seconds if it has any. */
const formatClock = (at) => new Date(Math.floor(at)).toISOString().split("T")[1].replace(/\.?0*Z$/, "").replace(/:00$/, "");

/** @type {(layouts: Layouts, at: number, unit: TimeUnit) => string} */
const formatTime = ({ whole }, at, unit) => {
  if (unit === "clock") return formatClock(at);
  return unit ? formatDate(at, whole[unit]) : (formatDate(at, whole.day) + " " + formatClock(at)).replace(/ 00:00$/, "");
};

/** @type {(wanted: number, unit: TimeUnit) => Stride} */
const strideOf = (wanted, unit) => {
  const least = Math.max(wanted, { "": 0, clock: 0, day: dayLength, month: monthLength, quarter: 3 * monthLength, year: 12 * monthLength }[unit] ?? 0);
  const times = (/** @type {number} */ length, /** @type {number[]} */ ...counts) => counts.map((n) => n * length);
  const length = [
    roundStep(Math.min(Math.max(least, 1), secondLength)), ...times(secondLength, 5, 15, 30), ...times(minuteLength, 1, 5, 15, 30),
    ...times(hourLength, 1, 2, 3, 6, 12), ...times(dayLength, 1, 2, 7, 14),
  ].find((each) => each >= least);
  if (length) return { months: 0, length };
  return { months: [1, 2, 3, 6].find((n) => n * monthLength >= least) ?? 12 * roundStep(Math.max(least / monthLength / 12, 1)), length: 0 };
};

/** @type {(stride: Stride, at: number) => number} The last round time that is not after a coordinate. */
const floorTime = ({ months, length }, at) => {
  const [monday, t] = [4 * dayLength, new Date(Math.floor(at))];
  if (!months) return monday + length * Math.floor((at - monday) / length);
  return new Date(0).setUTCFullYear(0, months * Math.floor((12 * t.getUTCFullYear() + t.getUTCMonth()) / months), 1);
};

/** @type {(layouts: Layouts, extent: Extent, steps: number, unit: TimeUnit) => Map<number, string>} The label of each tick. */
const timeTicks = ({ whole, short }, [lo, hi], steps, unit) => {
  const stride = strideOf((hi - lo) / steps, unit);
  const next = (/** @type {number} */ at) => new Date(at).setUTCMonth(new Date(at).getUTCMonth() + stride.months) + stride.length;
  const lines = (/** @type {number} */ at) => {
    const year = formatDate(at, short.year);
    if (stride.months >= 12) return [year, ""];
    if (stride.months) return [formatDate(at, unit === "quarter" ? short.quarter : short.month), year];
    if (unit === "clock") return [formatClock(at), ""];
    return stride.length >= dayLength ? [formatDate(at, short.day), year] : [formatClock(at), formatDate(at, whole.day)];
  };
  const ticks = new Map();
  for (let at = floorTime(stride, lo), previous = ""; at <= hi; at = next(at)) {
    if (at < lo) continue;
    const [label, context] = lines(at);
    const isNextDay = previous && !stride.months && stride.length < dayLength;
    ticks.set(at, context === previous ? label : label + "\n" + (isNextDay ? formatDate(at, short.day) : context));
    previous = context;
  }
  return ticks;
};
