// The ticks and labels of axes, which JSON cannot carry and a theme cannot tell apart.

/** @type {(axis: Options) => (text: string) => string} Applies the template that an axis has for its labels. */
const templateOf = ({ axisLabel }) => {
  const template = axisLabel?.formatter ?? "{value}";
  return (text) => template.replaceAll("{value}", () => text);
};

/**
 * Labels every category in view if it can: level, else on several lines, else turned. See still.layOutXLabels.
 * @type {(axis: Options, option: Options, look: Look) => {style: Options, extraHeight: number, overhang: number}}
 */
const categoryLabels = (axis, option, look) => {
  const measure = look.measure();
  const { rotate, interval } = axis.axisLabel ?? {};
  const [from, to] = [axis.min, axis.max].map((limit, i) => (typeof limit === "number" ? limit + i : undefined));
  const names = list(axis.data).slice(from, to).map(templateOf(axis));
  const slot = ((look.width - (option.visualMap ? 128 : 80)) / names.length) * (typeof interval === "number" ? interval + 1 : 1);
  const level = { style: {}, extraHeight: 0, overhang: 0 };
  const styled = (/** @type {(text: string) => string} */ change) =>
    ({ formatter: ((template) => (/** @type {string} */ name) => change(template(name)))(templateOf(axis)), hideOverlap: false });
  const turned = (/** @type {number} */ degrees) => {
    const [sin, cos] = [Math.sin, Math.cos].map((f) => Math.abs(f((degrees * Math.PI) / 180)));
    const widths = names.map((name) => Math.min(measure(name), 190));
    const every = Math.ceil(Math.min(11.4 / sin, range(widths)[1] + 8) / slot);
    return {
      style: { ...styled((text) => shorten(text, 190, measure)), rotate: degrees, interval: interval ?? every - 1 },
      extraHeight: Math.max(0, range(widths)[1] * sin - 8),
      overhang: degrees > 0 ? widths[0] * cos - slot / 2 : 0,
    };
  };
  if (!names.length) return level;
  if (rotate) return turned(rotate);
  if (names.every((name) => name.split(" ").every((word) => measure(word) <= slot - 8))) {
    const lines = range(names.map((name) => wrap(name, slot - 8, measure).length))[1];
    const style = { ...styled((text) => wrap(text, slot - 8, measure).join("\n")), interval: interval ?? 0, lineHeight: 14 };
    if (lines <= 3) return { ...level, style, extraHeight: 14 * (lines - 1) };
  }
  const mustShow = interval !== undefined || names.length <= 12 || names.some((name) => !/^-?\d/.test(name));
  return mustShow ? turned(slot < 16.8 ? 90 : 45) : level;
};

/** @type {(extent: Extent, step: number) => number[]} The multiples of a step within an extent. */
const multiples = ([lo, hi], step) => {
  const first = Math.ceil(lo / step - 1e-9);
  return Array.from({ length: Math.floor(hi / step + 1e-9) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(15)));
};

/** @type {(axis: Options, steps: number) => void} Puts ticks on round numbers between an axis' limits, which need not be round. */
const placeTicks = (axis, steps) => {
  const decades = /** @type {Extent} */ ([axis.min, axis.max].map(Math.log10));
  let ticks = axis.type === "log" ? multiples(decades, Math.max(1, roundStep((decades[1] - decades[0]) / steps))).map((e) => Number("1e" + e)) : [];
  if (ticks.length < 2) ticks = multiples([axis.min, axis.max], Math.max(axis.minInterval ?? 0, roundStep((axis.max - axis.min) / steps)));
  for (const part of ["axisLabel", "axisTick"]) (axis[part] ??= {}).customValues = ticks;
};

/**
 * Gives a log axis its limits. Left alone, ECharts steps it by ten powers at a time, and can leave half of it empty.
 * @type {(axis: Options, values: number[], steps: number) => void}
 */
const fitLog = (axis, values, steps) => {
  const given = (/** @type {any} */ limit, /** @type {number} */ fromData) => (limit > 0 ? Math.log10(limit) : fromData);
  const data = range(values.filter((v) => v > 0).map(Math.log10));
  const lo = given(axis.min, data[0]);
  const hi = Math.max(given(axis.max, data[1]), lo + 1e-6);
  if (!Number.isFinite(hi - lo)) return;
  const step = Math.max(1, roundStep((hi - lo) / steps));
  axis.min = 10 ** (axis.min ? lo : step * Math.floor(lo / step + 1e-9)) * (1 - 1e-12);
  axis.max = 10 ** (axis.max ? hi : step * Math.ceil(hi / step - 1e-9)) * (1 + 1e-12);
  axis.startValue = axis.min; // or bars would start at 1, and smaller ones hang from there
};

/** The length of the shortest bar on a log axis, in powers of ten, as in a still. */
const leastLogBar = 0.1;

/** @type {(source: Source, axis: Options, values: number[], steps: number) => void} Ends a time axis with its data, and labels round times. */
const dressTimes = (source, axis, values, steps) => {
  const { layouts: [layouts], unit } = source.readout;
  const style = (axis.axisLabel ??= {});
  if (source.option.dataZoom) { // whose zoom only ECharts' own ticks follow
    style.formatter ??= (/** @type {number} */ at) => (at % dayLength ? formatClock(at) : formatDate(at, layouts.whole.day));
    return;
  }
  const bars = barPlaces(source);
  const half = barSpacing(bars, unit) / 2;
  const [first, last] = range([...values, ...bars.flatMap((at) => [at - half, at + half])]);
  const [lo, hi] = [axis.min, axis.max].map((limit, i) => (typeof limit === "number" ? limit : [first, last][i]));
  if (!Number.isFinite(hi - lo)) return;
  [axis.min, axis.max] = hi > lo ? [lo, hi] : [lo - loneSpan(unit), lo + loneSpan(unit)];
  const ticks = timeTicks(layouts, [axis.min, axis.max], steps, unit);
  for (const part of ["axisLabel", "axisTick"]) (axis[part] ??= {}).customValues = [...ticks.keys()];
  Object.assign(style, { showMinLabel: true, showMaxLabel: true, hideOverlap: false, lineHeight: 14 });
  // ECharts leaves room by the labels of ticks of its own, which it does not draw.
  const [tallest = ""] = ticks.values();
  style.formatter ??= (/** @type {number} */ at) => ticks.get(at) ?? tallest;
  if (tallest.includes("\n")) axis.nameGap ??= 44;
};

/** @type {(axis: Options, values: () => number[], steps: number) => void} Fits and labels an axis of numbers. */
const dressNumbers = (axis, values, steps) => {
  const style = (axis.axisLabel ??= {});
  if (axis.type === "log") fitLog(axis, values(), steps);
  if (typeof axis.min === "number" && axis.max > axis.min) placeTicks(axis, steps);
  style.rich = { raised: { fontSize: 9, padding: [0, 0, 7, 0] } };
  const [template, exponents] = [templateOf(axis), style.formatter === "10^{value}"];
  const powers = axis.type === "log" && (axis.max >= 1e13 || axis.min <= 1e-13);
  style.formatter = (/** @type {number} */ v) => {
    if (exponents) return v ? power(v) : "1";
    if (axis.type === "log") v = Number(v.toPrecision(10));
    return template(powers && v !== 1 && Number.isInteger(Math.log10(v)) ? power(Math.log10(v)) : tick(v));
  };
};

/** @type {(option: Options, horizontal: boolean, dimension: Dimension, index?: number) => number[]} What an axis must hold. */
const valuesOn = (option, horizontal, dimension, index) => {
  /** @type {Map<string, number>} */
  const stacks = new Map();
  const logValues = horizontal === (dimension === "x") && list(option[dimension + "Axis"])[index ?? 0]?.type === "log";
  const withFoot = (/** @type {Options} */ s, /** @type {any[]} */ values) =>
    (logValues && s.type === "bar" ? [...values, values[0] / 10 ** leastLogBar] : values);
  return list(option.series)
    .filter((s) => option.legend?.selected?.[s.name] !== false && (index === undefined || (s.yAxisIndex ?? 0) === index))
    .flatMap((s) => list(s.data).flatMap((item, i) => {
      const values = valuesOf(item);
      const lone = values.length === 1 || s.type === "boxplot";
      if (lone && horizontal !== (dimension === "x")) return [];
      const own = lone ? values : dimension === "x" ? values.slice(0, 1) : values.slice(1, s.role ? 4 : 2);
      if (!s.stack || horizontal !== (dimension === "x")) return withFoot(s, own);
      const key = [s.stack, lone ? i : values[Number(horizontal)], own[0] < 0].join(" ");
      return withFoot(s, [stacks.set(key, (stacks.get(key) ?? 0) + (Number(own[0]) || 0)).get(key)]);
    }))
    .map((v) => Number(v ?? NaN))
    .filter(Number.isFinite);
};

/** @type {(axis: Options, values: () => number[], steps: number, look: Look) => number} About the width of an axis' widest label. */
const widestTick = (axis, values, steps, look) => {
  const [lo, hi] = typeof axis.min === "number" && axis.max > axis.min ? [axis.min, axis.max] : range(values());
  const ticks = hi > lo ? multiples([lo, hi], roundStep((hi - lo) / steps)) : [];
  return Math.max(0, ...ticks.map((v) => look.measure()(raise(tick(v)))));
};

/** @type {(source: Source, option: Options, look: Look) => void} */
const dressAxes = (source, option, look) => {
  const { horizontal } = source.readout;
  for (const axis of list(option.xAxis)) {
    const values = () => valuesOn(option, horizontal, "x");
    axis.nameLocation ??= "middle";
    (axis.axisLine ??= {}).show ??= true;
    if (axis.type === "category") {
      const { style, extraHeight } = categoryLabels(axis, option, look);
      axis.axisLabel = { ...axis.axisLabel, ...style };
      axis.nameGap ??= 30 + extraHeight;
      continue;
    }
    if (axis.type === "time") {
      dressTimes(source, axis, values(), Math.max(2, (look.width - 80) / 70));
      axis.nameGap ??= 30;
      continue;
    }
    axis.nameGap ??= 30;
    axis.splitNumber ??= Math.min(6, Math.floor(look.width / 90));
    // An axis that ends with its data labels the end only if a tick falls there.
    if (axis.max === "dataMax" && axis.type === "value" && !axis.min && !axis.scale && !option.dataZoom) {
      const [first, last] = range([0, ...range(values()).filter(Number.isFinite)]);
      [axis.min, axis.max] = [first, last > first ? last : first + 1];
    }
    const steps = Math.max(2, (look.width - 80) / 70);
    dressNumbers(axis, values, steps);
    // Long labels, such as those of timestamps, need room past the end of the axis.
    const room = axis.type === "value" ? widestTick(axis, values, steps, look) / 2 + 8 : 0;
    if (room > 32 && !option.visualMap) option.grid ??= { right: room };
  }
  list(option.yAxis).forEach((axis, i) => {
    const template = templateOf(axis);
    if (axis.type === "time") dressTimes(source, axis, valuesOn(option, horizontal, "y", i), 6);
    else if (axis.type !== "category") dressNumbers(axis, () => valuesOn(option, horizontal, "y", i), 8);
    else (axis.axisLabel ??= {}).formatter = (/** @type {string} */ name) => shorten(template(name), look.width / 3, look.measure());
    if (i > 0) (axis.splitLine ??= {}).show ??= false;
    if (axis.nameLocation) return;
    axis.nameLocation = axis.inverse ? "start" : "end";
    axis.nameTextStyle = { align: i ? "right" : "left" };
  });
};

/** @type {(chart: ECharts) => DOMRect | undefined} The rectangle within a chart's axes. */
const plotOf = (chart) => chart.getModel().getComponent("grid")?.coordinateSystem?.getRect();

/**
 * Starts the y axis' name under the title, which takes knowing how wide its labels came out.
 * @type {(chart: ECharts, option: Options) => void}
 */
const alignAxisName = (chart, option) => {
  const [plot, axis] = [plotOf(chart), list(option.yAxis)[0]];
  if (plot && axis?.name && axis.nameTextStyle) chart.setOption({ yAxis: [{ nameTextStyle: { padding: [0, 0, 0, 16 - plot.x] } }] });
};

/** @typedef {{extent: Extent, share: (pixel: number) => number, at: (pixel: number) => number, pixel: (at: number) => number}} Ruler */

/** @type {(chart: ECharts, dimension: Dimension, index?: number) => Ruler} Converts between pixels and coordinates, as drawn now. */
const rulerOf = (chart, dimension, index = 0) => {
  const { axis } = chart.getModel().getComponent(dimension + "Axis", index);
  const [from, to] = axis.getExtent().map((/** @type {number} */ local) => axis.toGlobalCoord(local));
  const [lo, hi] = axis.scale.getExtent().map((/** @type {number} */ v, /** @type {number} */ i) =>
    (axis.type === "log" ? Math.log10(v) : axis.type === "category" ? v + i - 0.5 : v));
  const share = (/** @type {number} */ pixel) => (pixel - from) / (to - from);
  return { extent: [lo, hi], share, at: (pixel) => lo + share(pixel) * (hi - lo), pixel: (at) => from + ((at - lo) / (hi - lo)) * (to - from) };
};
