// Tooltips. ECharts' own leave out each series that has no point at the very place.

/** @typedef {{x: number, y: number}} Pixel */
/** @typedef {{label: string, text: string, color?: string, cell?: Cell}} Row */
/** @typedef {{heading: string, rows: Row[], cursor: Partial<Pixel>}} Reading */
/** @typedef {(view: View, shown: SeriesReadout[], pointer: Pixel) => Reading | undefined} Finder */

/** @type {<T>(items: T[], distance: (item: T) => number) => T | undefined} */
const nearest = (items, distance) => {
  let [found, least] = [undefined, Infinity];
  for (const item of items) {
    const d = distance(item);
    if (d < least) [found, least] = [item, d];
  }
  return found;
};

/** @type {(source: Source, series: Options, point: Point) => string} A point's value, with its spread and its remark. */
const describe = ({ words }, series, { cells, remark }) => {
  const values = cells.slice(1).map((cell) => spell(cell, words));
  let text = values[0];
  if (series.type === "boxplot" && cells[3] != null) text = fill(words.box, ...values);
  else if (series.role && (cells[2] ?? cells[3]) != null) text = fill(words.spread, ...values);
  return series.role && remark ? fill(words.remark, text, remark) : text;
};

/**
 * Reads every series at one place. A series of steps holds its value between its points. Any other
 * with no point there gives its nearest, and says where that is.
 * @type {Finder}
 */
const findPlace = ({ source, chart, look }, shown, pointer) => {
  const { option, words, readout } = source;
  const dimension = readout.horizontal ? "y" : "x";
  const [axis] = axesOf(source);
  const ruler = rulerOf(chart, dimension);
  const aimed = ruler.at(pointer[dimension]);
  const closest = (/** @type {SeriesReadout} */ s, /** @type {number} */ at) => nearest(pointsOf(source, s.index), (p) => Math.abs(p.place - at));
  const where = (/** @type {Cell} */ cell) => fill(words.place, axis.name ?? "", nameOn(cell, axis) ?? spell(cell, words, 12)).trim();
  const anywhere = axis.type === "category" || (axis.type === "value" && axis.minInterval && shown.some((s) => option.series[s.index].step));
  const target = anywhere
    ? { place: Math.round(aimed) + 0, cells: [Math.round(aimed) || 0] }
    : nearest(shown.flatMap((s) => closest(s, aimed) ?? []), (p) => Math.abs(p.place - aimed));
  if (!target) return undefined;
  const rows = shown.flatMap((s) => {
    const [series, points] = [option.series[s.index], pointsOf(source, s.index)];
    let point = closest(s, target.place);
    if (!point || (axis.type === "category" && point.place !== target.place)) return [];
    const next = points.findIndex((p) => p.place > target.place);
    const holds = point.place !== target.place && series.step && next > 0;
    if (holds && series.step !== "middle") point = points[series.step === "end" ? next - 1 : next];
    let text = describe(source, series, holds ? { ...point, remark: undefined } : point);
    if (!holds && point.place !== target.place) text = fill(words.elsewhere, text, where(point.cells[0]));
    return { label: s.label, text, color: s.color[Number(look.dark)], cell: point.cells[1] };
  });
  return { heading: where(target.cells[0]), rows, cursor: { [dimension]: ruler.pixel(target.place) } };
};

/** @type {Finder} Reads the nearest dot, if it is within a fingertip. */
const findDot = ({ source, chart, look }, shown, pointer) => {
  const { option, words, readout } = source;
  const dots = shown.flatMap((s) => {
    const [x, y] = [rulerOf(chart, "x"), rulerOf(chart, "y", option.series[s.index].yAxisIndex)];
    const pixel = (/** @type {Point} */ p) => (readout.horizontal ? { x: x.pixel(p.height), y: y.pixel(p.place) } : { x: x.pixel(p.place), y: y.pixel(p.height) });
    const away = (/** @type {Pixel} */ at) => (at.x - pointer.x) ** 2 + (at.y - pointer.y) ** 2;
    const point = nearest(pointsOf(source, s.index), (p) => away(pixel(p)));
    return point ? { s, point, cursor: pixel(point), away: away(pixel(point)) } : [];
  });
  const dot = nearest(dots, ({ away }) => away);
  if (!dot || dot.away > 24 ** 2) return undefined;
  const { s, point, cursor } = dot;
  const series = option.series[s.index];
  const [places, heights] = axesOf(source, series);
  return {
    heading: [series.name, !series.role && point.remark].filter(Boolean).join(" · "),
    cursor,
    rows: [
      { label: s.titles[0], text: nameOn(point.cells[0], places) ?? spell(point.cells[0], words) },
      { label: s.titles[1], text: nameOn(point.cells[1], heights) ?? describe(source, series, point), cell: point.cells[1] },
    ].map((row) => ({ ...row, color: s.color[Number(look.dark)] })),
  };
};

/** @type {Finder} Reads the tile of a heatmap. */
const findTile = ({ source, chart }, [s], pointer) => {
  const [x, y] = [rulerOf(chart, "x").at(pointer.x), rulerOf(chart, "y").at(pointer.y)].map(Math.round);
  const point = s && pointsOf(source, s.index).find((p) => p.place === x && p.height === y);
  if (!point) return undefined;
  const axes = axesOf(source);
  const rows = point.cells.slice(0, 3).map((cell, d) => ({ label: s.titles[d], text: d < 2 ? nameOn(cell, axes[d]) : spell(cell, source.words), cell }));
  return { heading: point.remark ?? "", rows, cursor: {} };
};

/**
 * Adds a tooltip to a view, and a panel under it for numbers too long for one.
 * @type {(view: View) => {show: (pointer: Pixel) => void, hide: () => void, pin: () => void}}
 */
const addTooltip = (view) => {
  const { source, stage } = view;
  const find = { place: findPlace, dot: findDot, tile: findTile }[source.readout.find];
  const [tip, cursor, digits] = [element("div", "tip"), element("div", "cursor"), element("output", "digits")];
  stage.append(cursor, tip);
  view.frame.append(digits);
  /** @type {Reading | undefined} */
  let reading;
  const hide = () => {
    reading = undefined;
    tip.hidden = cursor.hidden = true;
  };
  const show = (/** @type {Pixel} */ pointer) => {
    const selected = view.state.selected ?? source.option.legend?.selected;
    const shown = source.readout.series.filter((s) => selected?.[source.option.series[s.index].name] !== false);
    reading = find?.(view, shown, pointer);
    if (!reading?.rows.length) return hide();
    const lines = reading.rows.map(({ label, text, color }) => {
      const swatch = element("i", "");
      swatch.style.background = color ?? "";
      return element("div", "", color ? swatch : "", label + ": ", element("b", "", text));
    });
    const hint = reading.rows.some((row) => isLong(row.cell)) ? element("small", "", source.words.everyDigit) : "";
    tip.replaceChildren(element("div", "", reading.heading), ...lines, hint);
    tip.hidden = false;
    const beside = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
      Math.max(0, at + 16 + size <= room ? at + 16 : at - 16 - size);
    const [left, top] = [beside(pointer.x, tip.offsetWidth, stage.clientWidth), beside(pointer.y, tip.offsetHeight, stage.clientHeight)];
    tip.style.transform = `translate(${left}px,${top}px)`;

    const [plot, { x, y }] = [plotOf(view.chart), reading.cursor];
    const box = x === undefined ? [plot.x, y, plot.width, 0] : y === undefined ? [x, plot.y, 0, plot.height] : [x - 6, y - 6, 12, 12];
    place(cursor, box);
    cursor.hidden = !(box[0] >= plot.x - 7 && box[0] <= plot.x + plot.width + 1 && box[1] >= 0);
  };
  const pin = () => {
    const long = reading?.rows.filter((row) => isLong(row.cell)) ?? [];
    const lines = long.map((row) => element("div", "", row.label + ": ", element("span", "", String(row.cell))));
    digits.replaceChildren(...(long.length ? [reading.heading, ...lines] : []));
  };
  hide();
  return { show, hide, pin };
};

/** @type {(overlay: HTMLElement, box: number[]) => void} Lays an element over a chart: left, top, width and height. */
const place = (overlay, box) => ["left", "top", "width", "height"].forEach((side, i) => overlay.style.setProperty(side, box[i] + "px"));
