// Finishes the pages in a folder: typesets their formulas, so that readers need no script for that,
// and adds the style and the script that formulas and demos need.

import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import katex from "katex";

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** Formulas that stand side by side are typeset apart, so that a narrow page can stack them. */
function inParts(tex) {
  const display = (part) => katex.renderToString(part, { displayMode: true });
  try {
    return tex.split("\\qquad").map(display).join("");
  } catch {
    // The gap was inside a group.
    return display(tex);
  }
}

const folder = process.argv[2];
for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".html"))) {
  const root = "../".repeat(name.split(sep).length - 1);
  const typeset = (_, tag, escaped) => {
    const tex = escaped.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);
    // An equation's number is set apart, so that a narrow page scrolls the formula and not over it.
    const [, number] = /\\tag\{(.*?)\}/.exec(tex) ?? [];
    try {
      if (tag === "span") return katex.renderToString(tex);
      const html = inParts(tex.replace(/\\tag\{.*?\}/, ""));
      const label = number ? `<a id="eq-${number}" href="#eq-${number}">(${number})</a>` : "";
      return `<div class="equation"><div>${html}</div>${label}</div>`;
    } catch (fault) {
      console.error(`${name}: ${fault.message}`);
      process.exitCode = 1;
      return "";
    }
  };
  let page = readFileSync(join(folder, name), "utf8").replace(/<(span|div) class="tex">([^<]*)<\/\1>/g, typeset);
  const add = (sign, tag) => page.includes(sign) && (page = page.replace("</head>", `${tag}\n</head>`));
  add('<span class="katex"', `<link rel="stylesheet" href="${root}katex/katex.min.css">`);
  add('<div class="demo"', `<script type="module" src="${root}demos/figures.js"></script>`);
  writeFileSync(join(folder, name), page);
}
