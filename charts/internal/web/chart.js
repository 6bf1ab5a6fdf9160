function (loadECharts) {
  // Labels follow the rules of the still picture: see number.Tick.
  const plain = (v) => String(Number(v.toPrecision(12)));
  const power = (n) => `10{raised|${n}}`;
  const tick = (v) => {
    const [m, e] = v.toExponential(11).split("e").map(Number);
    if (e >= -4 && e < 4) return plain(v);
    if (e >= 4 && e < 15) return plain(v / 10 ** (e - (e % 3))) + " kMBT"[Math.floor(e / 3)];
    return (m === 1 ? "" : m + "×") + power(e);
  };
  const brief = (v) => tick(Number(Number(v ?? 0).toPrecision(4))).replace(/\{raised\|(.*)\}/, "^$1");
  const list = (v) => [].concat(v ?? []);
  const roundStep = (v) => {
    const unit = 10 ** Math.floor(Math.log10(v));
    return Math.max(1, unit * ([1, 2, 5].find((factor) => factor * unit >= v) ?? 10));
  };
  const range = (values) => values.reduce(([lo, hi], v) => [Math.min(lo, v), Math.max(hi, v)], [Infinity, -Infinity]);

  // The theme holds the defaults, so that whatever a chart sets wins.
  const themeFor = ({ option, colors, font }, width, dark, echarts) => {
    const pick = (name) => colors[name][Number(dark)];
    const [paper, ink, muted, rule, grid] = ["paper", "ink", "muted", "rule", "grid"].map((name) => pick(name)[0]);
    const measure = (text, style) => echarts.format.getTextRect(text, style + " " + font).width;
    const room = width - 32;
    const lines = (text, style) =>
      text ? text.split("\n").reduce((n, line) => n + Math.ceil(measure(line, style) / (room - 12)), 0) : 0;
    const heading = option.title?.show === false ? {} : option.title ?? {};
    const legendTop = 12 + 22 * lines(heading.text, "bold 16px") + 18 * lines(heading.subtext, "13px");
    let top = legendTop;
    if (option.legend?.show !== false) {
      let x = Infinity;
      for (const name of new Set(list(option.series).map((s) => s.name).filter(Boolean))) {
        const size = 19 + measure(name, "12px");
        if (x + size > room) [x, top] = [0, top + 22];
        x += size + 12;
      }
    }
    const [xAxis, yAxes] = [list(option.xAxis)[0], list(option.yAxis)];
    const slider = list(option.dataZoom).some((zoom) => zoom.type !== "inside");
    const axis = (numeric) => ({
      axisLine: { show: false, onZero: false, lineStyle: { color: rule } },
      axisTick: { show: false },
      axisLabel: { color: muted, hideOverlap: true },
      splitLine: { show: numeric, lineStyle: { color: grid } },
      nameTextStyle: { color: muted },
    });
    const wrapped = { width: room, overflow: "break" };
    const marks = {
      symbol: "none", silent: true, lineStyle: { color: muted },
      label: { color: muted, formatter: (mark) => mark.name || (mark.data.type ? String(mark.value) : "") },
    };
    return {
      darkMode: dark,
      color: pick("palette"),
      gradientColor: pick("ramp"),
      backgroundColor: paper,
      textStyle: { fontFamily: font },
      title: {
        left: 16, top: 12, padding: 0, itemGap: 0,
        textStyle: { color: ink, fontSize: 16, lineHeight: 22, ...wrapped },
        subtextStyle: { color: muted, fontSize: 13, lineHeight: 18, ...wrapped },
      },
      legend: {
        left: 16, top: legendTop + 8, padding: 0, width: room, icon: "roundRect", itemWidth: 14, itemHeight: 8, itemGap: 11,
        textStyle: { color: ink }, inactiveColor: rule,
      },
      grid: {
        left: 16, right: option.visualMap ? 72 : 24, containLabel: true,
        top: top + (yAxes.some((a) => a.name) ? 36 : 14),
        bottom: (xAxis?.name ? 34 : 14) + (slider ? 40 : 0),
      },
      tooltip: {
        confine: true, backgroundColor: paper, borderColor: rule, textStyle: { color: ink, fontSize: 13 },
        extraCssText: "max-width:min(24em,80%);white-space:normal;overflow-wrap:anywhere;width:max-content",
      },
      visualMap: { itemWidth: 12, itemHeight: 120, padding: 8, textStyle: { color: muted } },
      valueAxis: axis(true), logAxis: axis(true), timeAxis: axis(true), categoryAxis: axis(false),
      line: { symbol: "circle", symbolSize: 6, label: { color: muted } },
      scatter: { symbolSize: 8 },
      bar: { barCategoryGap: "30%", barGap: "10%" },
      pie: { top, label: { color: ink }, itemStyle: { borderColor: paper, borderWidth: 1.5 } },
      markLine: marks,
    };
  };

  // dress adds what JSON cannot carry and a theme cannot tell apart: functions, and x from y.
  const dress = (option, width, echarts) => {
    const series = list(option.series);
    const values = (dimension, index) => series.filter((s) => index === undefined || (s.yAxisIndex ?? 0) === index)
      .flatMap((s) => list(s.data).map((d) => list(d?.value ?? d).at(dimension)));
    // Left alone, ECharts steps a log axis by ten powers at a time, and can leave half of it empty.
    const fitLog = (axis, index) => {
      if (axis.type !== "log" || "min" in axis || "max" in axis || series.some((s) => s.stack)) return;
      const [lo, hi] = range(values(-1, index).filter((v) => v > 0).map(Math.log10));
      if (!(lo < hi)) return;
      const step = roundStep((hi - lo) / 7);
      const ticks = [];
      for (let i = Math.floor(lo / step + 1e-9); i <= Math.ceil(hi / step - 1e-9); i++) ticks.push(Number("1e" + i * step));
      [axis.min, axis.max] = [ticks[0] * (1 - 1e-9), ticks.at(-1) * (1 + 1e-9)];
      for (const part of ["axisLabel", "axisTick"]) (axis[part] ??= {}).customValues = ticks;
    };
    // An axis that ends with its data labels the end only if a tick falls there.
    const fitTight = (axis) => {
      if (axis.max !== "dataMax" || axis.type !== "value" || !axis.minInterval || option.dataZoom) return;
      const [, last] = range(values(0));
      axis.interval = roundStep(Math.max(last, 1) / ((width - 80) / 70));
      axis.axisLabel.showMaxLabel ??= last % axis.interval === 0;
    };
    const label = (axis) => {
      const style = (axis.axisLabel ??= {});
      const powers = axis.type === "log" && (axis.max >= 1e13 || axis.min <= 1e-13);
      const format = style.formatter ?? "{value}";
      if (axis.type !== "category") style.rich = { raised: { fontSize: 9, padding: [0, 0, 7, 0] } };
      if (format === "10^{value}") style.formatter = (v) => (v ? power(v) : "1");
      else if (axis.type === "value" || axis.type === "log") {
        style.formatter = (v) => {
          if (axis.type === "log") v = Number(v.toPrecision(6));
          const exponent = Math.log10(v);
          return format.replaceAll("{value}", powers && v !== 1 && Number.isInteger(exponent) ? power(exponent) : tick(v));
        };
      }
    };
    for (const axis of list(option.xAxis)) {
      label(axis);
      fitTight(axis);
      const slot = (width - 80) / list(axis.data).length;
      if (axis.type === "category" && slot >= 36 && list(axis.data).some((name) => !/^-?\d/.test(name))) {
        axis.axisLabel = { interval: 0, width: slot - 8, overflow: "truncate", ...axis.axisLabel };
      }
      axis.nameLocation ??= "middle";
      axis.nameGap ??= 30;
      axis.splitNumber ??= Math.min(6, Math.floor(width / 90));
      (axis.axisLine ??= {}).show ??= true;
    }
    list(option.yAxis).forEach((axis, i) => {
      fitLog(axis, i);
      label(axis);
      if (axis.type === "category") Object.assign(axis.axisLabel, { width: width / 3, overflow: "truncate", ...axis.axisLabel });
      if (i > 0) (axis.splitLine ??= {}).show ??= false;
      if (axis.nameLocation) return;
      axis.nameLocation = axis.inverse ? "start" : "end";
      axis.nameTextStyle = { align: i ? "right" : "left" };
    });
    for (const scale of list(option.visualMap)) {
      if (!["left", "right", "top", "bottom"].some((side) => side in scale)) Object.assign(scale, { right: 12, top: "middle" });
      if (scale.type !== "piecewise") scale.text ??= [scale.max, scale.min].map(brief);
    }
    for (const s of series) {
      // Drawing in instalments goes by the clock, and never ends in a headless browser that stops it.
      s.progressive = 0;
      if (s.silent) s.tooltip = { show: false };
      for (const mark of list(s.markLine?.data)) if ("yAxis" in mark) mark.label ??= { position: "insideStartTop" };
      if (s.type !== "heatmap") continue;
      if (list(s.data).length <= 900) s.itemStyle = { borderColor: "#8884", borderWidth: 0.5, ...s.itemStyle };
      if (s.label) s.label.formatter ??= (d) => brief(d.value.at(-1));
    }
    const dashed = new Set(series.filter((s) => (s.lineStyle?.type ?? "solid") !== "solid").map((s) => s.name));
    if (dashed.size && option.legend) {
      option.legend.data ??= [...new Set(series.map((s) => s.name))].map((name) =>
        dashed.has(name) ? { name, icon: "path://M0 0h5v8H0zM9 0h5v8H9z" } : name);
    }
    // Values are shown from the points' names, whose digits are exact.
    if (series.some((s) => s.exact)) {
      (option.tooltip ??= {}).formatter ??= (found) => {
        const safe = echarts.format.encodeHTML;
        const points = list(found).filter((p) => !series[p.seriesIndex].silent);
        if (!points.length) return "";
        const x = list(option.xAxis)[0];
        const where = x.type === "category" ? x.data?.[points[0].value[0]] ?? points[0].name : points[0].value[0];
        return [safe(`${x.name ?? ""} ${where}`), ...points.map((p) => {
          const { exact, name } = series[p.seriesIndex];
          const value = (exact && p.data.name) || (list(p.value).at(-1) ?? "-");
          return p.marker + (name ? safe(name) + ": " : "") + "<b>" + safe(String(value)) + "</b>";
        })].join("<br>");
      };
    }
    option.animation ??= false;
    return option;
  };

  // The y axis' name starts under the title, which takes knowing how wide its labels came out.
  const alignAxisName = (chart, option) => {
    const grid = chart.getModel().getComponent("grid")?.coordinateSystem;
    if (!grid || !list(option.yAxis)[0]?.nameTextStyle) return;
    chart.setOption({ yAxis: [{ nameTextStyle: { padding: [0, 0, 0, 16 - grid.getRect().x] } }] });
  };

  const start = (root, source, echarts) => {
    const image = root.querySelector("img");
    const box = document.createElement("div");
    box.style.cssText = "border-radius:8px;overflow:hidden";
    box.setAttribute("role", "img");
    box.setAttribute("aria-label", image.alt);
    let chart, drawn;
    const draw = () => {
      const width = root.clientWidth;
      const [r, g, b] = getComputedStyle(root).color.match(/[\d.]+/g).map(Number);
      const dark = r + g + b > 384;
      if (!width || drawn === `${width} ${dark}`) return;
      drawn = `${width} ${dark}`;
      const data = JSON.parse(source.textContent);
      const theme = themeFor(data, width, dark, echarts);
      const height = Math.max(data.height * (width < 480 ? 0.85 : 1), theme.grid.top + 180);
      chart?.dispose();
      try {
        root.append(box);
        chart = echarts.init(box, theme, { width, height });
        chart.setOption(dress(data.option, width, echarts));
        alignAxisName(chart, data.option);
        root.classList.add("sharkbook-live");
      } catch (error) {
        box.remove();
        root.classList.remove("sharkbook-live");
        console.warn("sharkbook: the chart stays still:", error);
      }
    };
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    const refresh = () => requestAnimationFrame(() => (root.isConnected ? draw() : release()));
    const themes = new MutationObserver(refresh);
    // A chart that has left the page lets go. If it comes back, its size changes, and it is drawn again.
    const release = () => {
      themes.disconnect();
      scheme.removeEventListener("change", refresh);
      chart?.dispose();
      chart = drawn = undefined;
    };
    new ResizeObserver(() => {
      themes.observe(document.body, { attributes: true });
      scheme.addEventListener("change", refresh);
      refresh();
    }).observe(root);
    draw();
  };

  // Front ends run scripts in ways that hide which output they belong to, so each starts all that wait.
  loadECharts().then((echarts) => {
    for (const root of document.querySelectorAll(".sharkbook-chart")) {
      const source = root.querySelector('script[type="application/json"]');
      if (!source || root.sharkbookStarted) continue;
      root.sharkbookStarted = true;
      start(root, source, echarts);
    }
  }, () => {});
}
