// Reads a JSON list of {report, post} on standard input, and writes the list with each
// as a sketch of what a reader sees: the report's HTML as it is, and the post's Markdown
// as Velog renders it. NODE_PATH must lead to the packages of package.json.
"use strict";

const remark = require("remark");
const sanitize = require("sanitize-html");

/** @type {(name: string) => import("unified").Plugin} */
const plugin = require;

const parseHTML = /** @type {(html: string) => Node} */ (require("unified")().use(plugin("rehype-parse"), { fragment: true }).parse);

/**
 * @typedef {object} Node A node of an HTML tree.
 * @property {string} type
 * @property {string} [value]
 * @property {string} [tagName]
 * @property {{className?: string[], style?: string, href?: string, src?: string, alt?: string, id?: string,
 *   start?: number, checked?: boolean, display?: string, colSpan?: string, rowSpan?: string}} [properties]
 * @property {Node[]} [children]
 */

/** @type {(list: string) => string[]} */
const words = (list) => list.split(" ");

/**
 * Makes HTML of each block of code, as Velog does in order to colour it.
 * @type {(node: Node) => void}
 */
function codeAsHTML(node) {
  if (node.type === "code") {
    Object.assign(node, { type: "html", value: `<pre><code>${textOf(node).replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</code></pre>` });
  }
  node.children?.forEach(codeAsHTML);
}

// The plugins that Velog uses, in its order, but for the one that embeds videos.
const velog = remark()
  .use(plugin("remark-breaks"))
  .use(plugin("remark-slug"))
  .use(() => (/** @type {Node} */ root) => codeAsHTML(root))
  .use(plugin("remark-rehype"), { allowDangerousHTML: true })
  .use(plugin("rehype-raw"))
  .use(plugin("remark-math"))
  .use(plugin("rehype-katex"))
  .use(plugin("rehype-stringify"));

// What Velog's sanitiser keeps, but for the inside of formulas.
const kept = {
  allowedTags: words("a b blockquote br caption code del div em h1 h2 h3 h4 h5 h6 hr i iframe img input li ol p pre span " +
    "strike strong table tbody td th thead tr ul math"),
  allowedAttributes: {
    "*": ["class", "id"], a: ["href", "name"], img: words("src alt width height"), input: ["type"], ol: ["start"], span: ["style"],
  },
};

/** Elements that look alike have one name in a sketch. One with no name is only its content. */
const looks = new Map(Object.entries({
  b: "b strong", i: "i em var cite dfn", s: "s del strike", code: "code kbd samp tt", u: "u ins",
  "¶": "p div details dl dd center figure figcaption section", "¶b": "summary dt", "": "span thead tbody tfoot small font",
}).flatMap(([look, names]) => words(names).map((name) => [name, look])));

const styles = Object.entries({ sup: ":super", sub: ":sub", u: "border-", mark: "background-" });

/** @type {(node: Node) => Node[]} */
const childrenOf = (node) => node.children ?? [];

/** @type {(node: Node) => string} */
const textOf = (node) => node.value ?? childrenOf(node).map(textOf).join("");

/** @type {(node: Node) => Node[]} */
const descendants = (node) => [node, ...childrenOf(node).flatMap(descendants)];

/**
 * Writes raised and lowered characters as the elements that they stand for.
 * @type {(text: string) => string}
 */
const withScripts = (text) => text.replace(/([⁰¹²³⁴-ⁿⁱ]+)|[₀-ₜᵢ-ᵥⱼ]+/g,
  (run, raised) => `⟦${raised ? "sup" : "sub"} ${run.normalize("NFKC").replace("−", "-")}⟧`);

/**
 * Returns a table's rows, with an empty cell in each place that another spans.
 * @type {(table: Node, draw: (node: Node) => string) => string}
 */
function sketchTable(table, draw) {
  const rows = descendants(table).filter((node) => node.tagName === "tr");
  /** @type {string[][]} */
  const grid = rows.map(() => []);
  rows.forEach((row, r) => childrenOf(row).filter((node) => node.tagName).forEach((cell) => {
    let c = 0;
    while (c in grid[r]) c++;
    const { rowSpan = 1, colSpan = 1 } = cell.properties ?? {};
    grid.slice(r, r + Number(rowSpan)).forEach((spanned) => Array(Number(colSpan)).fill(0).forEach((_, i) => (spanned[c + i] = "⟦td ⟧")));
    grid[r][c] = draw(cell);
  }));
  return childrenOf(table).filter((node) => node.tagName === "caption").map(draw).join("") + grid.map((row) => row.join("")).join("¶");
}

/** @type {(html: string) => string} */
function sketch(html) {
  const root = parseHTML(html.replace(/&#160;<a [^>]*footnote-backref.*?<\/a>/g, ""));
  const ids = descendants(root).map((node) => node.properties?.id);
  /** @type {(node: Node) => string} */
  const draw = (node) => {
    if (node.type !== "element") {
      return node.type === "text" ? withScripts(textOf(node).replace(/[ \t\n]+/g, " ")) : "";
    }
    const { className = [], style = "", href, src, alt = "", start = 1, checked, display } = node.properties ?? {};
    const has = (/** @type {string} */ name) => className.includes(name);
    const content = () => childrenOf(node).map(draw).join("");
    if (has("math-display") || display === "block") return "¶⟦formula⟧¶";
    if (has("math-inline") || node.tagName === "math") return "⟦formula⟧";
    if (has("tex")) return `⟦undrawn ${textOf(node)}⟧`;
    if (node.properties?.id?.startsWith("fnref")) return `[${textOf(node)}]`;
    const look = node.tagName === "span" ? styles.find(([, part]) => style.includes(part))?.[0] ?? "" : looks.get(node.tagName ?? "") ?? String(node.tagName);
    switch (look) {
      case "": return content();
      case "¶": return `¶${content()}¶`;
      case "¶b": return `¶⟦b ${content()}⟧¶`;
      case "pre": return `¶⟦pre ${JSON.stringify(textOf(node).replace(/^\n+|\n+$/g, "")).replaceAll(" ", "·")}⟧¶`;
      case "input": return checked ? "☑" : "☐";
      case "img": return `⟦img ${src} ${alt}⟧`;
      case "a": return !href ? content() : `⟦a ${href}${href[0] === "#" && !ids.includes(decodeURI(href.slice(1))) ? " dead" : ""} ${content()}⟧`;
      case "table": return `¶⟦table ${sketchTable(node, draw)}⟧¶`;
      case "ol": return `¶⟦ol ${start}¶${content()}⟧¶`;
      case "br": return "↵";
    }
    return /^(h\d|hr|ul|li|blockquote)$/.test(look) ? `¶⟦${look}¶${content()}¶⟧¶` : `⟦${look} ${content()}⟧`;
  };
  return `¶${childrenOf(root).map(draw).join("")}¶`
    .replace(/ +/g, " ").replace(/ ?↵ ?/g, "↵").replace(/[ ¶]*¶[ ¶]*/g, "\n");
}

console.warn = () => {}; // KaTeX remarks on Korean in a formula, and draws it.
/** @type {{report: string, post: string}[]} */
const pairs = JSON.parse(require("fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(pairs.map(({ report, post }) => {
  const rendered = velog.processSync(post);
  return { report: sketch(report), post: sketch(sanitize(String(rendered), kept)) + rendered.messages.map((m) => m.reason).join("\n") };
})));
