// The types that the files of this folder share, and the reading of a chart's points.

/** @typedef {Record<string, any>} Options ECharts' options, or a part of them. */
/** @typedef {Record<string, any>} ECharts The library, or one of its charts. */
/** @typedef {"x" | "y"} Dimension */
/** @typedef {[number, number]} Extent Two coordinates: logarithms on a log axis, indexes on one of categories. */
/** @typedef {Partial<Record<Dimension, Extent>>} Zoom */
/** @typedef {number | string | null} Cell A true value. A string holds the digits that a number would lose. */
/** @typedef {{place: number, height: number, cells: Cell[], remark?: string, hole?: boolean}} Point A hole only breaks a line. */
/** @typedef {{index: number, label: string, group: string, placed: boolean, triangles: boolean, columns: string[], titles: string[], color: string[]}} SeriesReadout */
/**
 * @typedef {{find: string, zoom: boolean, horizontal: boolean, by: string, series: SeriesReadout[], lacks: string,
 *   inFull?: Record<string, string>, computed: boolean, unit: TimeUnit, layouts: Layouts[]}} Readout
 * See option.Readout.
 */

/**
 * What web.Chart writes for the script.
 * @typedef {object} Source
 * @property {Options} option
 * @property {Readout} readout
 * @property {number} height
 * @property {boolean} [dark] Set if the chart has a background of its own.
 * @property {Record<string, string[][]>} colors
 * @property {string} font
 * @property {Record<string, string>} words
 */

/** @type {(v: any) => any[]} */
const list = (v) => (Array.isArray(v) ? v : v == null ? [] : [v]);

/** @type {(values: number[]) => Extent} */
const range = (values) => values.reduce(([lo, hi], v) => [Math.min(lo, v), Math.max(hi, v)], [Infinity, -Infinity]);

/** @type {(item: any) => any[]} The dimensions of an item of data, in any of its forms. */
const valuesOf = (item) => {
  const value = item?.constructor === Object ? item.value : item;
  return Array.isArray(value) ? value : [value ?? null];
};

/** @type {(source: Source, series?: Options) => Options[]} The axis of a series' places, and that of its values. */
const axesOf = ({ option, readout }, series) => {
  const axes = [list(option.xAxis)[0], list(option.yAxis)[series?.yAxisIndex ?? 0]];
  return readout.horizontal ? axes.reverse() : axes;
};

/** @type {(axis: Options) => (v: any) => number} Makes a function that gives coordinates, and NaN for a gap. */
const locator = (axis) => {
  const indexes = new Map(list(axis.data).map((name, i) => [name, i]));
  return (v) => indexes.get(v) ?? (v == null || v === "" ? NaN : axis.type === "log" ? Math.log10(v) : Number(v));
};

/** @type {WeakMap<Options, Point[]>} */
const knownPoints = new WeakMap();

/** @type {(source: Source, index: number) => Point[]} A point for each item of a series. Its first cell is its place. */
const pointsOf = (source, index) => {
  const series = source.option.series[index];
  if (knownPoints.has(series)) return knownPoints.get(series);
  const [place, height] = axesOf(source, series).map(locator);
  const points = list(series.data).map((item, i) => {
    let values = valuesOf(item);
    let cells = values.map((v, d) => item?.digits?.[d] || (v === "-" ? null : v));
    if (values.length === 1 || series.type === "boxplot") [values, cells] = [[i, ...values], [i, ...cells]];
    else if (source.readout.horizontal) [values, cells] = [[values[1], values[0]], [cells[1], cells[0]]];
    return { place: place(values[0]), height: height(values[1]), cells, remark: item?.name, hole: item?.name === "sharkbook:hole" };
  });
  knownPoints.set(series, points);
  return points;
};

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} Strings stay text. */
const element = (tag, className, ...children) => {
  const made = document.createElement(tag);
  made.className = className && "sharkbook-" + className;
  made.append(...children);
  return made;
};

/** @type {(text: string, title: string, onclick: () => void) => HTMLElement} */
const button = (text, title, onclick) => Object.assign(element("button", "", text), { type: "button", title, ariaLabel: title, onclick });
