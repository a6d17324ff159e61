// Runs each snippet of the packed manual in a page.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { colorsAt, pathOf, serve, visit } from "./browser.js";
import { folder, installed, write } from "./installed.js";

const address = await serve(folder);
const sections = installed("README.md").split(/^## /m);
const snippetOf = (section) => /```(js|html)\n(.*?)```/s.exec(section) ?? [];
const start = snippetOf(sections[0])[2].replace(/^const \{ vertices.*/ms, "");

function pageOf(snippet) {
  const contents = `${start} const canvas = document.querySelector("canvas"); ${snippet}`;
  const stdin = { contents, resolveDir: folder };
  buildSync({
    stdin,
    bundle: true,
    format: "esm",
    nodePaths: [pathOf("../node_modules")],
    outfile: join(folder, "snippet.js"),
  });
  return '<!doctype html><canvas width="600" height="400"></canvas><script type="module" src="snippet.js"></script>';
}

for (const section of sections.slice(1)) {
  const [, language, snippet] = snippetOf(section);
  if (!snippet) continue;
  test(`the manual's snippet works: ${section.split("\n")[0]}`, async () => {
    write("snippet.html", language === "html" ? snippet : pageOf(snippet));
    const expected = [...snippet.matchAll(/^console\.log.*\/\/ (.*)/gm)].map((match) => match[1]);
    const printed = [];
    await visit("about:blank", {}, async (page) => {
      page.on("console", (line) => line.type() === "log" && printed.push(line.text()));
      await page.goto(`${address}snippet.html`, { waitUntil: "networkidle" });
      if (expected.length > 0) return assert.deepEqual(printed, expected);
      // It prints nothing, so it draws a light before the wall and none behind.
      const [before, behind] = await colorsAt(page, [160, 208], [360, 208]);
      assert.ok(before[0] > 150 && Math.max(...behind) === 0, `${before} and ${behind}`);
    });
  });
}
