// Writes part of the manual as HTML, to be served beside the page: `manual DOCS FOLDER`.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { Marked } from "marked";

/** Those that concern someone in a browser. The rest are about boards and Rust. */
const NAMES = "web springscript springdroid combat optimiser intcode assembly debugger limits";

const [docs, folder] = process.argv.slice(2) as [string, string];
const pages = NAMES.split(" ").map((name) => {
  const text = readFileSync(`${docs}/${name}.md`, "utf8");
  return { name, title: text.match(/^# (.*)/)?.[1] ?? name, text };
});

const markdown = new Marked({
  renderer: {
    heading({ depth, text, tokens }) {
      const id = text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
    },
    link({ href, tokens }) {
      if (/^(https?:|#)/.test(href)) return false;
      const text = this.parser.parseInline(tokens);
      const isServed = pages.some(({ name }) => href.startsWith(`${name}.md`));
      return isServed ? `<a href="${href.replace(".md", ".html")}">${text}</a>` : text;
    },
    // A picture of the page is of no use to someone who has it open.
    image: ({ href }) => (href.endsWith(".png") ? "" : false),
  },
});

const contents = pages.map(({ name, title }) => `[${title}](${name}.md)`).join(" · ");
mkdirSync(folder, { recursive: true });
for (const { name, title, text } of pages) {
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>day21: ${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="../style.css">
<body class="manual">
<p><a href="../index.html">The workbench</a></p>
<main>${markdown.parse(text)}</main>
<footer>${markdown.parseInline(contents)}</footer>
`;
  writeFileSync(`${folder}/${name}.html`, html);
}
for (const file of readdirSync(`${docs}/examples`).filter((it) => it.endsWith(".svg"))) {
  cpSync(`${docs}/examples/${file}`, `${folder}/examples/${file}`);
}
