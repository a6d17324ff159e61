// The packed file, installed in an empty folder as a user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { pathOf, serve, visit } from "./browser.js";

const { version } = JSON.parse(readFileSync(pathOf("../../../build/npm/package/package.json"), "utf8"));
const packed = pathOf(`../../../build/npm/sightline-${version}.tgz`);
const folder = mkdtempSync(join(tmpdir(), "sightline-"));
after(() => rmSync(folder, { recursive: true }));

const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);

/** The manual's first example, and what it prints. */
const example = /```js\n(.*?)```/s.exec(readFileSync(join(folder, "node_modules/sightline/README.md"), "utf8"))[1];
const printed = "125000 6";
const withMatter = `${example}
  import { MatterMirror } from "sightline/matter";
  new MatterMirror(scene).sync({ bodies: [], composites: [] });`;

async function assertPagePrints(name, body) {
  const start = '<!doctype html><link rel="icon" href="data:,">';
  const logToPage = '<script>console.log = (...words) => document.body.append(words.join(" "))</script>';
  write(name, `${start}<body>${logToPage}${body}`);
  await visit((await serve(folder)) + name, {}, (page) => page.getByText(printed).waitFor());
}

test("the download is under 200 kB, and brings nothing else", () => {
  assert.ok(statSync(packed).size < 200_000, `${statSync(packed).size} bytes`);
  assert.deepEqual(readdirSync(join(folder, "node_modules")), [".package-lock.json", "sightline"]);
});

test("it runs in Node", () => {
  write("node.js", withMatter);
  assert.equal(run(process.execPath, "node.js").trim(), printed);
});

test("its types take the example, and refuse a mistake", () => {
  write("typed.ts", `${withMatter}\n// @ts-expect-error\nscene.visible({ origin: [1, 2] });`);
  const tsc = pathOf("../node_modules/typescript/bin/tsc");
  assert.equal(run(process.execPath, tsc, "--strict", "--noEmit", "--module", "nodenext", "typed.ts"), "");
});

test("it runs from a plain module script", async () => {
  const script = withMatter
    .replace('"sightline"', '"./node_modules/sightline/dist/index.js"')
    .replace('"sightline/matter"', '"./node_modules/sightline/dist/matter.js"');
  await assertPagePrints("plain.html", `<script type="module">${script}</script>`);
});

test("it runs through a bundler with no settings", async () => {
  const stdin = { contents: withMatter, resolveDir: folder };
  buildSync({ stdin, bundle: true, minify: true, format: "esm", outfile: join(folder, "bundle.js") });
  await assertPagePrints("bundled.html", '<script type="module" src="bundle.js"></script>');
});
