// Builds the playground as static files, with the docs as pages beside it.
// usage: node scripts/web.js OUTPUT

import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { marked } from "marked";

const output = process.argv[2];

await build({
  entryPoints: ["main.ts", "index.html", "style.css", "docs.css", "icon.svg"].map((name) => `playground/${name}`),
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: output,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});

for (const path of ["docs/images", "bindings/c/include"])
  cpSync(`../../${path}`, join(output, path), { recursive: true });
const pages = readdirSync("../../docs").filter((name) => name.endsWith(".md"));
for (const path of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
  const root = path.includes("/") ? "../" : "";
  const body = marked
    .parse(readFileSync(`../../${path}`, "utf8"), { async: false })
    .replace(/(href="[^":]+)\.md/g, "$1.html")
    .replace(
      /<h2>(.*?)</g,
      (_, title) =>
        `<h2 id="${title
          .toLowerCase()
          .replace(/[^\w ]/g, "")
          .replaceAll(" ", "-")}">${title}<`,
    );
  const head = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${/<h1>(.*?)</.exec(body)?.[1]}</title><link rel="icon" href="${root}icon.svg"><link rel="stylesheet" href="${root}docs.css">`;
  writeFileSync(join(output, path.replace(/md$/, "html")), `${head}\n${body}`);
}
