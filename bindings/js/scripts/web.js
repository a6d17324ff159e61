// Builds the playground as static files.
// usage: node scripts/web.js OUTPUT

import { build } from "esbuild";

await build({
  entryPoints: ["main.ts", "index.html", "style.css", "icon.svg"].map((name) => `playground/${name}`),
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: process.argv[2],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
});
