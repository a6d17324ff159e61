// The packed file, installed in an empty folder as a user would.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathOf } from "./browser.js";

const { version } = JSON.parse(readFileSync(pathOf("../../../build/npm/package/package.json"), "utf8"));
export const packed = pathOf(`../../../build/npm/sightline-${version}.tgz`);
export const folder = mkdtempSync(join(tmpdir(), "sightline-"));
after(() => rmSync(folder, { recursive: true }));

export const write = (name, text) => writeFileSync(join(folder, name), text);
export const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", "--no-fund", packed);

export const installed = (name) => readFileSync(join(folder, "node_modules/sightline", name), "utf8");
