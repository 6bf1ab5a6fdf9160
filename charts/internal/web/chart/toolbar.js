// The buttons under a chart, and the files that they download.

/** @type {(cell: Cell) => string} One field of CSV. As in sim.Table.WriteCSV, text that a spreadsheet would run gains an apostrophe. */
const csvField = (cell) => {
  let text = String(cell ?? "");
  if (/^\s*[=+\-@＝＋－＠\t\r\n]/.test(text) && !/^-[\d.]+(e[+-]?\d+)?$/.test(text)) text = "'" + text;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
};

/** @type {(source: Source) => string} All the numbers of a chart, a row for each point, whatever is in view. */
const csvOf = (source) => {
  const { by, series } = source.readout;
  const header = [...new Set(series.flatMap((s) => s.columns))];
  const rows = series.flatMap((s) => {
    const own = source.option.series[s.index];
    const axes = s.placed ? axesOf(source, own) : [];
    const records = s.placed
      ? pointsOf(source, s.index).map(({ cells }) => cells.map((cell, d) => (d < 2 && nameOn(cell, axes[d])) || cell))
      : list(own.data).map((item, i) => [item?.name ?? i, valuesOf(item).join(" ")]);
    return records.map((cells) => [...(by ? [s.group] : []), ...header.map((name) => cells[s.columns.indexOf(name)])]);
  });
  const text = [[...(by ? [by] : []), ...header], ...rows].map((row) => row.map(csvField).join(",") + "\n").join("");
  // Without a byte order mark, Excel garbles all but ASCII.
  return /[^\0-\x7f]/.test(text) ? "\ufeff" + text : text;
};

/** @type {(source: Source, extension: string, file: Blob) => void} */
const download = ({ option }, extension, file) => {
  const name = (option.title?.text ?? "").match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "chart";
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name + extension });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
};

/** @type {(view: View) => void} */
const addToolbar = (view) => {
  const { source } = view;
  const { words, readout, option } = source;
  const bar = element("div", "toolbar");
  const button = (/** @type {string} */ text, /** @type {string} */ title, /** @type {() => void} */ onclick) => {
    const made = Object.assign(element("button", "", text), { type: "button", title, ariaLabel: title, onclick });
    return bar.appendChild(made);
  };
  if (readout.zoom) {
    const hint = bar.appendChild(element("span", ""));
    button("+", words.zoomIn, () => zoomOnMiddle(view, 2));
    const undoers = [button("−", words.zoomOut, () => zoomOnMiddle(view, 0.5)), button(words.reset, words.resetZoom, () => resetZoom(view))];
    view.stage.addEventListener("sharkbook-drawn", () => {
      const zoomed = Object.keys(view.state.zoom).length > 0;
      for (const undoer of undoers) undoer.toggleAttribute("disabled", !zoomed);
      hint.textContent = matchMedia("(pointer: coarse)").matches ? words.touchHint : zoomed ? words.zoomedHint : words.mouseHint;
    });
  }
  button("PNG", words.savePicture, () =>
    view.chart.renderToCanvas({ pixelRatio: 2 }).toBlob((/** @type {Blob} */ file) => download(source, ".png", file)));
  if (readout.series.some((s) => option.series[s.index].data?.length)) {
    button("CSV", words.saveNumbers, () => download(source, ".csv", new Blob([csvOf(source)], { type: "text/csv" })));
  }
  view.frame.append(bar);
};
