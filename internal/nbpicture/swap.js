// A style hides the output before this one, so it returns if this one is emptied.
// A front end whose outputs are none of these rows keeps the still image.
const row = ":is(.jp-OutputArea-child, .output_area, .output_container)";
const style = `<style>.sharkbook-swap { display: none }
${row} + ${row} .sharkbook-swap { display: block }
.sharkbook-swap.jp-RenderedHTMLCommon > table { margin-left: 0 }
${row}:has(+ ${row} .sharkbook-swap) { display: none !important }</style>`;
const markup = `${style}<div class="sharkbook-swap jp-RenderedHTMLCommon">${sharkbookPicture}</div>`;
if (typeof element !== "undefined") {
  // The classic Notebook passes a jQuery object. The fragment's scripts run once it is in the page.
  (element[0] ?? element).replaceChildren(document.createRange().createContextualFragment(markup));
}
