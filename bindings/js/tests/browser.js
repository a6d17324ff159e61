// Real Chromium, on pages that are served to it from a folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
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
  page.on("console", (line) => ["error", "warning"].includes(line.type()) && complaints.push(line.text()));
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(complaints, []);
  }
}
