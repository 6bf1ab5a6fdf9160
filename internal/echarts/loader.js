function (inlineID, fileName, cdn, integrity) {
  // Running the text as a CommonJS module hides it from require.js, which
  // would otherwise swallow it in pages made by nbconvert.
  const run = (text) => {
    const exports = {};
    new Function("exports", "module", text)(exports, {});
    return exports;
  };
  const download = async (url) => {
    const response = await fetch(url, { integrity });
    if (!response.ok) throw new Error(url + ": " + response.status);
    return response.text();
  };
  const find = async () => {
    if (document.readyState === "loading") {
      await new Promise((done) => document.addEventListener("DOMContentLoaded", done));
    }
    const inline = document.getElementById(inlineID);
    if (inline) return inline.textContent;
    const config = document.getElementById("jupyter-config-data");
    const base = config ? JSON.parse(config.textContent).baseUrl : document.body.dataset.baseUrl;
    if (!base) return download(cdn);
    return download(base + "kernelspecs/sharkbook/" + fileName).catch(() => download(cdn));
  };
  // A failure is forgotten, so that a chart shown later tries again.
  return (window.sharkbookECharts ??= find().then(run).catch((error) => {
    delete window.sharkbookECharts;
    throw error;
  }));
}
