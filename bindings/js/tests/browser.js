// Real browsers, on pages that are served to them from a folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const pathTo = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? pathTo("chromium"),
  args: ["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"],
});
const servers = [];
let firefox;

after(async () => {
  for (const server of servers) server.kill();
  await browser.close();
  await firefox?.close();
});

/** Returns the folder's address. */
export async function serve(folder) {
  const server = spawn(process.execPath, [pathOf("../scripts/serve.js"), folder, "--port", "0"]);
  servers.push(server);
  const [line] = await once(server.stdout, "data");
  return /http:\S+/.exec(line)[0];
}

/** Playwright drives only its own build of Firefox, so this is a page of Puppeteer's. The two have much in common. */
async function newFirefoxPage({ viewport }) {
  firefox ??= await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? pathTo("firefox-esr"),
  });
  const page = await (await firefox.createBrowserContext()).newPage();
  await page.setViewport(viewport);
  return page;
}

async function newChromiumPage(device) {
  const page = await (await browser.newContext(device)).newPage();
  page.setDefaultTimeout(20_000);
  // p5.js would fetch its messages in the browser's language, from the internet if need be.
  await page.route(/\/p5\/[\w-]+\.json$/, (route) => route.fulfill({ json: {} }));
  await page.route("**/favicon.ico", (route) => route.fulfill({ status: 204 }));
  return page;
}

/** Gives a page to `use`, and fails if the page logs an error or a warning meanwhile. */
export async function visit(address, { isFirefox, ...device }, use) {
  const page = await (isFirefox ? newFirefoxPage : newChromiumPage)(device);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (line) => {
    // The driver's advice is about reading pixels back, which only the tests do.
    if (["error", "warning"].includes(line.type()) && !/GL Driver Message/.test(line.text()))
      complaints.push(line.text());
  });
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await (isFirefox ? page.browserContext() : page.context()).close();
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
