// The look of a chart. A theme holds defaults, so whatever a chart sets wins.

/**
 * How a chart is shown now.
 * @typedef {object} Look
 * @property {number} width
 * @property {boolean} dark
 * @property {(name: string) => string[]} colors
 * @property {(font?: string) => Measure} measure
 */

/** @type {(source: Source, width: number, dark: boolean, echarts: ECharts) => Look} */
const lookOf = ({ colors, font }, width, dark, echarts) => ({
  width,
  dark,
  colors: (name) => colors[name][Number(dark)],
  measure: (size = "12px") => (text) => echarts.format.getTextRect(text, size + " " + font).width,
});

/** @type {(option: Options, look: Look) => string[][]} The lines of the title, and those of the subtitle. */
const headingOf = ({ title }, { width, measure }) =>
  [[title?.text, "bold 16px"], [title?.subtext, "13px"]].map(([text, font]) => (text ? wrap(text, width - 32, measure(font)) : []));

/** @type {(source: Source, scale: Options) => string[]} The numbers at the top and the foot of a colour key. */
const keyEnds = (source, scale) => [scale.max, scale.min].map((v) => spellNumber(v ?? 0, source));

/** @type {(source: Source, look: Look) => {theme: Options, height: number}} */
const layOut = (source, look) => {
  const { option, font, height } = source;
  const { width, dark, colors, measure } = look;
  const [paper, ink, muted, rule, grid] = ["paper", "ink", "muted", "rule", "grid"].map((name) => colors(name)[0]);
  const room = width - 32;
  const [title, subtitle] = headingOf(option, look);
  const legendTop = 12 + 22 * title.length + 18 * subtitle.length;
  let top = legendTop;
  if (option.legend?.show !== false) {
    let x = Infinity;
    const names = list(option.series).flatMap((s) => (s.type === "pie" ? list(s.data) : s)).map((named) => named?.name);
    for (const name of new Set(names.filter(Boolean))) {
      const size = 19 + measure()(name);
      if (x + size > room) [x, top] = [0, top + 23];
      x += size + 12;
    }
  }
  const [xAxis, yAxes, scale] = [list(option.xAxis)[0], list(option.yAxis), list(option.visualMap)[0]];
  const slider = list(option.dataZoom).some((zoom) => zoom.type !== "inside");
  const keyTexts = scale?.pieces ? list(scale.pieces).map((piece) => 26 + measure()(piece.label ?? "")) : scale && keyEnds(source, scale).map((end) => (scale.calculable ? 32 : 8) + measure()(end));
  const keyWidth = scale && scale.show !== false ? Math.max(48, ...keyTexts) : 0;
  const labels = xAxis?.type === "category" ? categoryLabels(xAxis, option, look) : { extraHeight: 0, overhang: 0 };
  const axis = (/** @type {boolean} */ numeric) => ({
    axisLine: { show: false, onZero: false, lineStyle: { color: rule } },
    axisTick: { show: false },
    axisLabel: { color: muted, hideOverlap: true },
    splitLine: { show: numeric, lineStyle: { color: grid } },
    nameTextStyle: { color: muted },
  });
  const theme = {
    darkMode: dark,
    color: colors("palette"),
    gradientColor: colors("ramp"),
    backgroundColor: paper,
    textStyle: { fontFamily: font },
    title: {
      left: 16, top: 12, padding: 0, itemGap: 0,
      textStyle: { color: ink, fontSize: 16, lineHeight: 22 },
      subtextStyle: { color: muted, fontSize: 13, lineHeight: 18 },
    },
    legend: {
      left: 16, top: legendTop + 8, padding: 0, width: room, icon: "roundRect", itemWidth: 14, itemHeight: 8, itemGap: 11,
      textStyle: { color: ink }, itemStyle: { borderWidth: 0, opacity: 1 }, inactiveColor: rule, inactiveBorderWidth: 0,
    },
    grid: {
      left: Math.max(16, labels.overhang - 16), right: 24 + keyWidth, containLabel: true,
      top: top + (yAxes.some((a) => a.name) ? 36 : 14),
      bottom: (xAxis?.name ? 34 : 14) + (slider ? 40 : 0),
    },
    tooltip: {
      confine: true, backgroundColor: paper, borderColor: rule, textStyle: { color: ink, fontSize: 13 },
      extraCssText: "max-width:min(24em,80%);white-space:normal;overflow-wrap:anywhere;width:max-content",
    },
    visualMap: { itemWidth: 12, itemHeight: scale?.type === "piecewise" ? 12 : 120, padding: 8, textStyle: { color: muted } },
    valueAxis: axis(true), logAxis: axis(true), timeAxis: axis(true), categoryAxis: axis(false),
    line: { symbol: "circle", symbolSize: 6, label: { color: muted } },
    scatter: { symbolSize: 8 },
    bar: { barCategoryGap: "30%", barGap: "10%" },
    boxplot: { boxWidth: [2, 50] },
    pie: { top, label: { color: ink }, itemStyle: { borderColor: paper, borderWidth: 1.5 } },
    markLine: {
      symbol: "none", silent: true, lineStyle: { color: muted },
      label: { color: muted, formatter: (/** @type {Options} */ mark) => mark.name || (mark.data.type ? String(mark.value) : "") },
    },
  };
  const asked = height * (width < 480 ? 0.85 : 1);
  return { theme, height: Math.max(asked, top + 0.7 * asked, theme.grid.top + 180 + labels.extraHeight) };
};
