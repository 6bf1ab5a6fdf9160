// The options that ECharts is given: those from Go, cut to the zoom, with the functions that JSON cannot carry.

/**
 * Blanks the dots and boxes of the categories out of view. On an axis that shows one category, ECharts would draw them all there.
 * @type {(source: Source, option: Options) => void}
 */
const blankHiddenCategories = (source, option) => {
  const hidden = (/** @type {Options} */ axis, /** @type {number} */ at) => axis.type === "category" && (at < axis.min || at > axis.max);
  option.series.forEach((/** @type {Options} */ s, /** @type {number} */ index) => {
    if (!["scatter", "boxplot"].includes(s.type) || !s.data?.length) return;
    const [places, heights] = axesOf({ ...source, option }, s);
    s.data = pointsOf(source, index).map((p, i) => (hidden(places, p.place) || hidden(heights, p.height) ? [] : s.data[i]));
  });
};

/** @type {(source: Source, option: Options, zoom: Zoom) => void} Limits the axes, and the data, to a zoom. */
const applyZoom = (source, option, zoom) => {
  for (const [dimension, [lo, hi]] of Object.entries(zoom)) {
    const axis = list(option[dimension + "Axis"])[0];
    if (axis.type === "category") [axis.min, axis.max] = [Math.round(lo + 0.499), Math.max(Math.round(lo + 0.499), Math.round(hi - 0.499))];
    else [axis.min, axis.max] = axis.type === "log" ? [10 ** lo, 10 ** hi] : [lo, hi];
  }
  if (Object.keys(zoom).length) blankHiddenCategories(source, option);
  const extent = zoom[source.readout.horizontal ? "y" : "x"];
  if (!extent || zoomedDimensions(source).length > 1) return;
  // With only the data in view left, the other axis fits them.
  const [places] = axesOf({ ...source, option });
  const [lo, hi] = places.type === "category" ? [places.min, places.max] : extent;
  option.series.forEach((/** @type {Options} */ s, /** @type {number} */ index) => {
    if (s.type === "boxplot" || !s.data?.length) return;
    const points = pointsOf(source, index);
    const crosses = (/** @type {Point} */ a, /** @type {Point} */ b = a) => Math.max(a.place, b.place) >= lo && Math.min(a.place, b.place) <= hi;
    const joined = s.type === "line" && places.type !== "category";
    const inView = points.map((p, i) => crosses(p) || (joined && (crosses(p, points[i - 1]) || crosses(p, points[i + 1]))));
    const byIndex = s.stack || s.data.every((/** @type {any} */ item) => valuesOf(item).length === 1);
    if (byIndex && places.type === "category") s.data = inView.map((shown, i) => (shown ? s.data[i] : null));
    else if (!s.stack || s.type === "bar") s.data = s.data.filter((/** @type {any} */ _, /** @type {number} */ i) => inView[i]);
    if (s.type === "line" && s.role && !s.silent && s.data.length <= 60) Object.assign(s, { showSymbol: true, symbol: "circle", symbolSize: 6 });
  });
  if (option.series.every((/** @type {Options} */ s) => s.type === "line" && (!s.areaStyle || s.silent))) {
    for (const axis of list(option.yAxis)) axis.scale = true;
  }
};

/**
 * Makes the series that draws the error bars of another. It shares that one's name, so the legend switches both.
 * @type {(series: Options, bars: Options[], color: string) => Options}
 */
const errorBars = (series, bars, color) => ({
  type: "custom", name: series.name, silent: true, clip: true, z: 5, progressive: 0, encode: { x: 0, y: [2, 3] },
  data: series.data.map(valuesOf).filter((/** @type {any[]} */ values) => values[0] != null && values[3] != null),
  renderItem: (/** @type {Options} */ { coordSys }, /** @type {Options} */ api) => {
    const [index, width] = [bars.indexOf(series), series.barWidth];
    const slot = index >= 0 && (api.barLayout({ count: bars.length, barCategoryGap: "30%", barGap: "10%" })?.[index] ??
      { width, offsetCenter: 1.1 * width * (index - (bars.length - 1) / 2) });
    const [[middle, low], [, high]] = [2, 3].map((d) => api.coord([api.value(0), api.value(d)]));
    const [x, half] = slot ? [middle + slot.offsetCenter, Math.min(4, slot.width / 2)] : [middle, 4];
    // A low end with no place, such as zero on a log axis, runs to the foot of the axis.
    const ends = [high, low].filter(Number.isFinite);
    const lines = [[x, high, x, ends[1] ?? coordSys.y + coordSys.height], ...ends.map((y) => [x - half, y, x + half, y])];
    return { type: "group", children: lines.map(([x1, y1, x2, y2]) => ({ type: "line", shape: { x1, y1, x2, y2 }, style: { stroke: color, lineWidth: 1.5 } })) };
  },
});

/**
 * Makes the series that marks the points of another which a log axis cannot show, at the edge beyond which they lie.
 * @type {(source: Source, index: number, color: string) => Options}
 */
const edgeTriangles = (source, index, color) => {
  const series = source.option.series[index];
  const axes = axesOf(source, series);
  const places = pointsOf(source, index).flatMap(({ place, height, cells }) => {
    // A value of zero or less is null, and a gap is NaN.
    const at = [place, height].map((v, d) => (!Number.isNaN(v) ? (axes[d].type === "log" ? 10 ** v : v) : cells[d] == null ? NaN : null));
    return at.includes(null) && !at.includes(NaN) ? [source.readout.horizontal ? at.reverse() : at] : [];
  });
  return {
    type: "custom", name: series.name, yAxisIndex: series.yAxisIndex, silent: true, clip: true, z: 5, progressive: 0, data: places.map(() => [null, null]),
    renderItem: (/** @type {Options} */ { coordSys, dataIndex }, /** @type {Options} */ api) => {
      const [x, y] = places[dataIndex];
      const pixel = api.coord([x ?? 1, y ?? 1]);
      const tip = [x === null ? coordSys.x : pixel[0], y === null ? coordSys.y + coordSys.height : pixel[1]];
      const corners = y === null ? [[0, 0], [-5, -8], [5, -8]] : [[0, 0], [8, 5], [8, -5]];
      return { type: "polygon", shape: { points: corners.map(([right, down]) => [tip[0] + right, tip[1] + down]) }, style: { fill: color } };
    },
  };
};

/**
 * Runs a box to the foot of its axis where an end has no place, as zero has none on a log axis. ECharts would leave the whole box out.
 * @type {(item: any, axis: Options) => any}
 */
const groundBox = (item, axis) => {
  const values = valuesOf(item);
  if (values[0] != null || values.at(-1) == null) return item;
  const foot = typeof axis.min === "number" ? axis.min : Math.min(0, ...values);
  return { ...(!Array.isArray(item) && item), value: values.map((v) => v ?? foot) };
};

/** @type {(item: any, dimension: number) => Cell} */
const cellAt = (item, dimension) => item?.digits?.[dimension] || valuesOf(item)[dimension];

/** @type {(option: Options) => Options[]} Series that draw nothing, and make the axes hold the marks. */
const roomForMarks = (option) => option.series.flatMap((/** @type {Options} */ s) => list(s.markLine?.data).flatMap((mark) => {
  const axes = [list(option.xAxis)[0], list(option.yAxis)[s.yAxisIndex ?? 0]];
  const at = [mark?.xAxis, mark?.yAxis].map((v, d) => (v == null || axes[d]?.type === "category" || (axes[d]?.type === "log" && v <= 0) ? null : Number(v)));
  return at.some(Number.isFinite) ? { type: "scatter", silent: true, symbolSize: 0, yAxisIndex: s.yAxisIndex, data: [at] } : [];
}));

/** @type {(source: Source, option: Options, look: Look) => void} */
const dressSeries = (source, option, look) => {
  const { readout } = source;
  const series = list(option.series);
  const bars = series.filter((s) => s.type === "bar" && option.legend?.selected?.[s.name] !== false);
  sizeBars(source, list(option.xAxis)[0], bars, look);
  for (const s of series) {
    // Drawing in instalments goes by the clock, and never ends in a headless browser that stops it.
    s.progressive = 0;
    if (s.silent) s.tooltip = { show: false };
    for (const mark of list(s.markLine?.data)) if (mark?.yAxis != null) mark.label ??= { position: "insideStartTop" };
    if (s.type === "heatmap") {
      if (list(s.data).length <= 900) s.itemStyle = { borderColor: "#8884", borderWidth: 0.5, ...s.itemStyle };
      // As in the still picture, a label that does not fit its tile is rounded, or else left out.
      const [x = {}] = list(option.xAxis);
      const tile = (look.width - 170) / (typeof x.max === "number" ? x.max - x.min + 1 : list(x.data).length);
      const fitted = (/** @type {Cell} */ cell) => (Number.isFinite(parseFloat(String(cell)))
        ? [spellNumber(cell, source), brief(Number(cell), 4), brief(Number(cell), 2)].find((text) => look.measure()(text) <= tile) : "");
      if (s.label) s.label.formatter ??= (/** @type {Options} */ d) => fitted(cellAt(d.data, 2)) ?? "";
    } else if (s.label?.show && ["line", "bar", "scatter"].includes(s.type) && !option.dataset) {
      s.label.formatter ??= (/** @type {Options} */ d) => spellNumber(cellAt(d.data, readout.horizontal ? 0 : Math.min(1, valuesOf(d.data).length - 1)), source);
    }
  }
  const named = series.filter((s) => s.name && !s.silent);
  const isDashed = (/** @type {Options} */ s) => (s.lineStyle?.type ?? "solid") !== "solid";
  const entries = new Map(named.map((s) => [s.name, { name: s.name, ...(isDashed(s) && { icon: "path://M0 0h5v8H0zM9 0h5v8H9z" }) }]));
  for (const { index, triangles, color: schemes } of readout.series) {
    const [s, color] = [series[index], schemes[Number(look.dark)]];
    if (s.role === "sharkbook:errors") series.push(errorBars(s, bars, s.type === "bar" ? look.colors("ink")[0] : color));
    if (triangles) series.push(edgeTriangles(source, index, color));
    if (s.type !== "boxplot") continue;
    s.data = list(s.data).map((item) => groundBox(item, axesOf({ ...source, option }, s)[1]));
    s.itemStyle = { ...s.itemStyle, color: color.slice(0, 7) + "33", borderColor: color, borderWidth: 1.5 };
    if (s.name) Object.assign(entries.get(s.name), { itemStyle: { color } });
  }
  if (option.legend && named.some((s) => isDashed(s) || s.type === "boxplot")) option.legend.data ??= [...entries.values()];
};

/**
 * What a reader has changed, which outlasts a resize and a change of theme.
 * @typedef {object} State
 * @property {Zoom} zoom
 * @property {Record<string, boolean>} [selected] The legend's switches.
 * @property {Options[]} [sliders] The ranges of the chart's own dataZoom.
 */

/** @type {(source: Source, state: State, look: Look) => Options} */
const optionFor = (source, state, look) => {
  // The data may be large, and are replaced rather than changed, so they are not copied.
  const option = structuredClone({ ...source.option, series: list(source.option.series).map((s) => ({ ...s, data: undefined })) });
  option.series.forEach((/** @type {Options} */ s, /** @type {number} */ i) => (s.data = source.option.series[i].data));
  const [text, subtext] = headingOf(option, look).map((lines) => lines.join("\n"));
  option.title = { ...option.title, text, subtext };
  if (state.selected) option.legend.selected = state.selected;
  state.sliders?.forEach(({ start, end }, i) => Object.assign(option.dataZoom[i], { start, end }));
  if (source.readout.find) option.tooltip = { show: false };
  for (const scale of list(option.visualMap)) {
    if (!["left", "right", "top", "bottom"].some((side) => side in scale)) Object.assign(scale, { right: 12, top: "middle", align: "left" });
    if (scale.type === "piecewise") continue;
    scale.hoverLink ??= false; // The tooltip gives the number under the pointer.
    // Left alone, ECharts writes the numbers on a key's handles with no decimals.
    if (!scale.calculable) scale.text ??= keyEnds(source, scale);
    scale.formatter ??= (/** @type {number} */ v) => ([scale.min, scale.max].includes(v) ? spellNumber(v, source) : brief(v, 4));
  }
  applyZoom(source, option, state.zoom);
  alignStacks(source, option);
  if (!Object.keys(state.zoom).length) option.series.push(...roomForMarks(option));
  dressAxes(source, option, look);
  dressSeries(source, option, look);
  option.animation = Object.keys(state.zoom).length ? false : option.animation ?? false;
  return option;
};
