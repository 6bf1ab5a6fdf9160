// Finds what a tooltip says. ECharts' own leave out each series that has no point at the very place.

/** @typedef {{x: number, y: number}} Pixel */
/** @typedef {{label: string, name?: string, text: (spelling: Spelling) => string, color?: string}} Row Its name is a shorter label. */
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

/** @type {(source: Source, series: Options, point: Point, spelling: Spelling) => string} A point's value, with its spread and its remark. */
const describe = ({ words }, series, { cells, remark }, spelling) => {
  const values = cells.slice(1).map(spelling);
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
  const closest = (/** @type {SeriesReadout} */ s, /** @type {number} */ at) =>
    nearest(pointsOf(source, s.index), (p) => (p.hole ? Infinity : Math.abs(p.place - at)));
  const where = (/** @type {Cell} */ cell) => fill(words.place, axis.name ?? "", nameOn(source, cell, axis) ?? spellPlace(cell, source)).trim();
  const anywhere = axis.type === "category" || (axis.type === "value" && axis.minInterval && shown.some((s) => option.series[s.index].step));
  const target = anywhere
    ? { place: Math.round(aimed) + 0, cells: [Math.round(aimed) || 0] }
    : nearest(shown.flatMap((s) => closest(s, aimed) ?? []), (p) => Math.abs(p.place - aimed));
  if (!target) return undefined;
  const rows = shown.flatMap((s) => {
    const [series, points] = [option.series[s.index], pointsOf(source, s.index)];
    let point = closest(s, target.place);
    if (!point || ((axis.type === "category" || series.type === "bar") && point.place !== target.place)) return [];
    const next = points.findIndex((p) => p.place > target.place);
    const holds = point.place !== target.place && series.step && next > 0;
    if (holds && series.step !== "middle") point = points[series.step === "end" ? next - 1 : next];
    const text = (/** @type {Spelling} */ spelling) => {
      const value = describe(source, series, holds ? { ...point, remark: undefined } : point, spelling);
      return holds || point.place === target.place ? value : fill(words.elsewhere, value, where(point.cells[0]));
    };
    return { label: s.label, name: series.name, text, color: s.color[Number(look.dark)] };
  });
  return { heading: where(target.cells[0]), rows, cursor: { [dimension]: ruler.pixel(target.place) } };
};

/** @type {Finder} Reads the nearest dot, if it is within a fingertip. */
const findDot = ({ source, chart, look }, shown, pointer) => {
  const { option, readout } = source;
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
  const placeIn = (/** @type {Cell} */ cell, /** @type {Spelling} */ spelling) => (spellPlace(cell, source) === String(cell) ? String(cell) : spelling(cell));
  return {
    heading: [series.name, !series.role && point.remark].filter(Boolean).join(" · "),
    cursor,
    rows: [
      { label: s.titles[0], text: (/** @type {Spelling} */ spelling) => nameOn(source, point.cells[0], places) ?? placeIn(point.cells[0], spelling) },
      { label: s.titles[1], text: (/** @type {Spelling} */ spelling) => nameOn(source, point.cells[1], heights) ?? describe(source, series, point, spelling) },
    ].map((row) => ({ ...row, color: s.color[Number(look.dark)] })),
  };
};

/** @type {Finder} Reads the tile of a heatmap. */
const findTile = ({ source, chart }, [s], pointer) => {
  const [x, y] = [rulerOf(chart, "x").at(pointer.x), rulerOf(chart, "y").at(pointer.y)].map(Math.round);
  const point = s && pointsOf(source, s.index).find((p) => p.place === x && p.height === y);
  if (!point) return undefined;
  const axes = axesOf(source);
  const rows = point.cells.slice(0, 3).map((cell, d) =>
    ({ label: s.titles[d], text: (/** @type {Spelling} */ spelling) => (d < 2 ? nameOn(source, cell, axes[d]) : spelling(cell)) }));
  return { heading: point.remark ?? "", rows, cursor: {} };
};
