// Real Chromium, on pages that are served to it from a folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"],
});
const servers = [];

after(async () => {
  for (const server of servers) server.kill();
  await browser.close();
});

/** Returns the folder's address. */
export async function serve(folder) {
  const server = spawn(process.execPath, [pathOf("../scripts/serve.js"), folder, "--port", "0"]);
  servers.push(server);
  const [line] = await once(server.stdout, "data");
  return /http:\S+/.exec(line)[0];
}

/** Gives a page to `use`, and fails if the page logs an error or a warning meanwhile. */
export async function visit(address, device, use) {
  const page = await browser.newPage(device);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => {
    // The driver's advice is about reading pixels back, which only the tests do.
    if (["error", "warning"].includes(line.type()) && !/GL Driver Message/.test(line.text()))
      complaints.push(line.text());
  });
  try {
    // p5.js would fetch its messages in the browser's language from the internet.
    await page.route(/translations|extracted\.json/, (route) => route.fulfill({ json: {} }));
    await page.route("**/favicon.ico", (route) => route.fulfill({ status: 204 }));
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}

/** The red, green and blue that the page shows at some places, whatever drew them. */
export async function colorsAt(page, ...places) {
  await page.evaluate(async () => {
    for (let i = 0; i < 2; i++) await new Promise(globalThis.requestAnimationFrame);
  });
  const { data, width } = PNG.sync.read(await page.screenshot({ scale: "css" }));
  return places.map(([x, y]) => {
    const first = 4 * (Math.floor(y) * width + Math.floor(x));
    return [...data.subarray(first, first + 3)];
  });
}
