// Builds dist/ around a WebAssembly module, and packs it as OUTPUT/sightline-VERSION.tgz. The build for a classic
// script has its own copy of the engine, so it goes beside that as OUTPUT/sightline.js.
// usage: node scripts/pack.js MODULE VERSION OUTPUT

import { execFileSync, execSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [module, version, output] = process.argv.slice(2);

rmSync("dist", { recursive: true, force: true });
execSync("npm exec --no -- tsc --project src", { stdio: "inherit" });
/** @type {import("esbuild").BuildOptions} */
const options = {
  bundle: true,
  format: "esm",
  target: "es2022",
  minifySyntax: true,
  minifyWhitespace: true, // Names are kept, for stack traces.
  define: { PACKED_MODULE: JSON.stringify(execFileSync("zopfli", ["-c", module]).toString("base64")) },
};
/** @type {import("esbuild").Plugin} There must be one engine, so the map readers use the one in index.js. */
const sharedEngine = {
  name: "shared-engine",
  setup: (bundler) => bundler.onResolve({ filter: /\/index\.js$/ }, () => ({ path: "./index.js", external: true })),
};
await build({ ...options, entryPoints: ["src/index.ts", "src/matter.ts"], outdir: "dist" });
await build({ ...options, entryPoints: ["src/vtt.ts"], outdir: "dist", plugins: [sharedEngine] });
await build({
  ...options,
  entryPoints: ["src/script.ts"],
  outfile: "dist/sightline.js",
  format: "iife",
  globalName: "Sightline",
});
cpSync("dist/sightline.js", join(output, "sightline.js"));

const staged = join(output, "package");
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const unpublished = { private: undefined, prettier: undefined, devDependencies: undefined };
rmSync(staged, { recursive: true, force: true });
cpSync("dist", join(staged, "dist"), { recursive: true });
cpSync("../../LICENSE", join(staged, "LICENSE"));
// The other pages are not in the package, so links to them become their names.
const manual = readFileSync("../../docs/javascript.md", "utf8");
writeFileSync(
  join(staged, "README.md"),
  manual.replace(/\[([^\]]+)\]\((\w+\.md)[^)]*\)/g, "$1 (the project's `docs/$2`)"),
);
const published = { name: manifest.name, version, ...manifest, ...unpublished };
writeFileSync(join(staged, "package.json"), JSON.stringify(published, null, 2));
execSync("npm pack --loglevel=error --pack-destination ..", { cwd: staged, stdio: "inherit" });
