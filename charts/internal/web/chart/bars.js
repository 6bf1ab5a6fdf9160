// Bars on an axis of times or numbers, where ECharts sizes each series by itself, and stacks by index rather than by place.

/** @type {(source: Source) => number[]} The places that have bars, rising. It is empty unless their axis has times or numbers. */
const barPlaces = (source) => {
  if (source.readout.horizontal || !["time", "value"].includes(list(source.option.xAxis)[0]?.type)) return [];
  const places = source.readout.series.filter((s) => s.placed && source.option.series[s.index].type === "bar")
    .flatMap((s) => pointsOf(source, s.index).map((p) => p.place));
  return [...new Set(places.filter(Number.isFinite))].sort((a, b) => a - b);
};

/** @type {(unit: TimeUnit) => number} The room to leave around a time that has no neighbour. */
const loneSpan = (unit) => (unit === "clock" ? hourLength : dayLength);

/** @type {(places: number[], unit: TimeUnit) => number} The least distance between two times. */
const barSpacing = (places, unit) => (places.length > 1 ? range(places.slice(1).map((at, i) => at - places[i]))[0] : loneSpan(unit));

/** @type {(source: Source, option: Options) => void} Gives every series of a stack an item for each place. */
const alignStacks = (source, option) => {
  if (!barPlaces(source).length) return;
  const placeOf = (/** @type {any} */ item) => Number(valuesOf(item)[0]);
  const stacked = list(option.series).filter((s) => s.type === "bar" && s.stack);
  const places = [...new Set(stacked.flatMap((s) => list(s.data).map(placeOf)))].sort((a, b) => a - b);
  for (const s of stacked) {
    const items = new Map(list(s.data).map((item) => [placeOf(item), item]));
    s.data = places.map((at) => items.get(at) ?? [at, null]);
  }
};

/** @type {(source: Source, axis: Options, bars: Options[], look: Look) => void} Makes the bars on a time axis as wide as in a still. */
const sizeBars = (source, axis, bars, look) => {
  if (axis?.type !== "time" || !(axis.max > axis.min)) return;
  const spacing = barSpacing(barPlaces(source), source.readout.unit);
  const room = ((look.width - 90) * spacing) / (axis.max - axis.min + 0.7 * spacing); // ECharts widens the axis by a bar.
  const count = new Set(bars.map((s) => s.stack || s)).size;
  for (const s of bars) s.barWidth ??= Math.max(1, (room * (1 - parseFloat(s.barCategoryGap ?? "30") / 100)) / (1.1 * count - 0.1));
};
