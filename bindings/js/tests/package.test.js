import assert from "node:assert/strict";
import { cpSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { pathOf, serve, visit } from "./browser.js";
import { folder, installed, packed, run, write } from "./installed.js";

/** The manual's first example, and what it prints. */
const example = /```js\n(.*?)```/s.exec(installed("README.md"))[1];
const printed = "125000 6";
const withMatter = `${example}
  import { MatterMirror } from "sightline/matter";
  new MatterMirror(scene).sync({ bodies: [], composites: [] });
  import { fromUvtt } from "sightline/vtt";
  if (!(fromUvtt({ resolution: { map_size: { x: 1, y: 1 } } }).scene instanceof Scene)) throw new Error("two engines");`;

async function assertPagePrints(name, body, isFromDisk = false) {
  const start = '<!doctype html><link rel="icon" href="data:,">';
  const logToPage = '<script>console.log = (...words) => document.body.append(words.join(" "))</script>';
  write(name, `${start}<body>${logToPage}${body}`);
  const address = isFromDisk ? pathToFileURL(join(folder, name)).href : (await serve(folder)) + name;
  await visit(address, {}, (page) => page.getByText(printed).waitFor());
}

test("the download is under 400 kB, and brings nothing else", () => {
  assert.ok(statSync(packed).size < 400_000, `${statSync(packed).size} bytes`);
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
  const node10 = ["--module", "es2022", "--moduleResolution", "node10", "--ignoreDeprecations", "6.0"];
  assert.equal(run(process.execPath, tsc, "--strict", "--noEmit", ...node10, "typed.ts"), "");
  write("server.ts", 'export { Scene } from "sightline";');
  assert.equal(run(process.execPath, tsc, "--strict", "--noEmit", "--lib", "es2022", ...node10, "server.ts"), "");
});

test("the mirror takes the types of Phaser and of Matter.js with no cast", () => {
  for (const name of ["phaser", "@types/matter-js"])
    cpSync(pathOf(`../node_modules/${name}`), join(folder, "types/node_modules", name), {
      recursive: true,
      filter: (path) => !/\.js$/.test(path),
    });
  const start =
    'import { Scene } from "sightline"; import { MatterMirror } from "sightline/matter"; declare const scene: Scene;';
  const uses = {
    phaser: `import "phaser"; declare const game: Phaser.Scene;
      const mirror = new MatterMirror<MatterJS.BodyType>(scene);
      mirror.sync(game.matter.world.localWorld);
      new MatterMirror(scene).syncMoves(game.matter.world.localWorld);
      mirror.bodyOf(mirror.idOf(game.matter.add.rectangle(0, 0, 9, 9))!)?.gameObject;
      // @ts-expect-error
      mirror.sync(game.matter.world);`,
    matter: `import type Matter from "matter-js"; declare const engine: Matter.Engine;
      new MatterMirror<Matter.Body>(scene).sync(engine.world);`,
  };
  for (const [name, use] of Object.entries(uses)) {
    write(`types/${name}.ts`, start + use);
    const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext"];
    assert.equal(run(process.execPath, pathOf("../node_modules/typescript/bin/tsc"), ...flags, `types/${name}.ts`), "");
  }
});

test("it runs from a plain module script", async () => {
  const script = withMatter
    .replace('"sightline"', '"./node_modules/sightline/dist/index.js"')
    .replace('"sightline/matter"', '"./node_modules/sightline/dist/matter.js"')
    .replace('"sightline/vtt"', '"./node_modules/sightline/dist/vtt.js"');
  await assertPagePrints("plain.html", `<script type="module">${script}</script>`);
});

test("it runs under a Content-Security-Policy that allows WebAssembly alone", async () => {
  write(
    "strict.js",
    `console.log = (...words) => document.body.append(words.join(" "));${example}`.replace(
      '"sightline"',
      '"./node_modules/sightline/dist/index.js"',
    ),
  );
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src 'self' 'wasm-unsafe-eval'">`;
  write(
    "strict.html",
    `<!doctype html>${policy}<link rel="icon" href="data:,"><script type="module" src="strict.js"></script>`,
  );
  await visit((await serve(folder)) + "strict.html", {}, (page) => page.getByText(printed).waitFor());
});

test("it runs through a bundler with no settings", async () => {
  const stdin = { contents: withMatter, resolveDir: folder };
  buildSync({ stdin, bundle: true, minify: true, format: "esm", outfile: join(folder, "bundle.js") });
  await assertPagePrints("bundled.html", '<script type="module" src="bundle.js"></script>');
});

test("it runs from a classic script, in a page that is opened from the disk", async () => {
  const script = withMatter.replace(/import (\{.*\}) from ".*"/g, "const $1 = Sightline");
  cpSync(join(packed, "../sightline.js"), join(folder, "sightline.js"));
  const engine = '<script src="sightline.js"></script>';
  await assertPagePrints("classic.html", `${engine}<script>(async () => {${script}})()</script>`, true);
});

test("its README points at no file", () => {
  assert.doesNotMatch(installed("README.md"), /\]\(/);
});
