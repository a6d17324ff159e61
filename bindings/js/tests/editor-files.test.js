// The editor's map in the browser's storage, and in files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathOf } from "./browser.js";
import { address, DESKTOP, onStage, play, Stage } from "./stage.js";
import { clear, onEmptyMap, stored, wallsOf } from "./workbench.js";

const textOf = (path) => readFileSync(pathOf(`../../../tests/${path}`), "utf8");

/** Resolves once the editor has said something about the file. */
async function drop(stage, name, text) {
  const before = await stage.text("status");
  await stage.page.evaluate(
    (file) => {
      const dataTransfer = new globalThis.DataTransfer();
      dataTransfer.items.add(new globalThis.File([file.text], file.name));
      globalThis.dispatchEvent(Object.assign(new globalThis.Event("drop"), { dataTransfer }));
    },
    { name, text },
  );
  await stage.waitUntil(async () => (await stage.text("status")) !== before, "nothing is said");
  return stage.text("status");
}

async function startWith(stage, text) {
  await stage.page.evaluate((own) => globalThis.localStorage.setItem("sightline.map", own), text);
  await stage.reload();
}

onEmptyMap("a reload keeps the map and its fog, and the manor is a press away", async (stage, at) => {
  await stage.drag(at(480, 5), at(480, 595));
  await stage.choose("Look");
  await stage.drag(at(700, 300));
  await stage.reload();
  await stage.expect({ explored: at(200, 315), lit: at(820, 405) });
  assert.equal((await wallsOf(stage)).length, 1);
  await stage.choose("Manor");
  assert.ok((await wallsOf(stage)).length > 50);
});

test("a map of version 1 opens whole", () =>
  onStage("editor", DESKTOP, async (stage) => {
    const text = textOf("compatibility/saved/map_1.json");
    await startWith(stage, text);
    const [file] = await Promise.all([stage.page.waitForEvent("download"), stage.choose("Export")]);
    assert.deepEqual(JSON.parse(readFileSync(await file.path(), "utf8")), JSON.parse(text));

    await stage.choose("Clear map");
    const [chooser] = await Promise.all([stage.page.waitForEvent("filechooser"), stage.choose("Import")]);
    await chooser.setFiles(await file.path());
    await stage.waitUntil(async () => /^Opened/.test(await stage.text("status")), "it is not opened");
    assert.deepEqual(JSON.parse(await stored(stage)), JSON.parse(text));
  }));

play("editor", "a damaged save gets a message and is kept, and new work is kept beside it", async (stage) => {
  const whole = textOf("compatibility/saved/map_1.json");
  const damages = {
    JSON: whole.slice(0, 200),
    "later version": whole.replace('"version":1', '"version":2'),
    "walls\\[0\\].kind": whole.replace('"wall"', '"toString"'),
    bytes_damaged: whole.replace(/("fog":".{100})./, "$1/"),
  };
  let text;
  for (const cause of Object.keys(damages)) {
    await startWith(stage, (text = damages[cause]));
    assert.match(await stage.text("warning"), RegExp(`could not be opened.*${cause}`));
  }
  await clear(stage);
  await stage.drag([0.6, 0.2], [0.6, 0.8]);
  await stage.reload();
  assert.equal(await stored(stage), text);
  await stage.choose("Discard it");
  assert.equal((await wallsOf(stage)).length, 1);
  assert.equal(await stage.text("warning"), "");
});

test("full storage is reported", () =>
  onStage("editor", DESKTOP, async (stage) => {
    await stage.page.evaluate(() => {
      globalThis.Storage.prototype.setItem = () => {
        throw new Error("Quota exceeded");
      };
    });
    await stage.choose("Clear map");
    assert.match(await stage.text("warning"), /not keeping your map/);
  }));

test("a second tab follows the first, and does not put its old map back", () =>
  onStage("editor", DESKTOP, async (stage) => {
    const other = new Stage(await stage.page.context().newPage(), DESKTOP);
    await other.page.goto(`${address}#editor`);
    await other.ready();
    await stage.choose("Clear map");
    await other.waitUntil(() => other.shows("dark", [50 / 960, 0.5]), "the wall is still there");
    await other.set({ range: 300 });
    await other.page.reload();
    assert.deepEqual(await wallsOf(stage), []);
  }));

play("editor", "a tabletop's file can be dropped in, and its name stays text", async (stage) => {
  const name = "<img src=x onerror=alert(1)>";
  const scene = { ...JSON.parse(textOf("examples/tabletop/kinds.json")), name };
  assert.match(
    await drop(stage, "kinds.json", `\uFEFF${JSON.stringify(scene)}`),
    /^Opened “<img src=x .*”, with 6 walls/,
  );
  assert.equal(await stage.page.$("aside img"), null);
  const kinds = (await wallsOf(stage)).map(({ kind }) => kind);
  assert.deepEqual(kinds, ["door", "terrain", "window", "terrain", "oneWay", "door"]);
  await stage.expect({ lit: [0.35, 0.55], dark: [0.5, 0.55] });

  assert.match(await drop(stage, "room.dd2vtt", textOf("examples/tabletop/room.dd2vtt")), /“room”, with 8 walls/);
  assert.match(
    await drop(stage, "bad.json", '{"walls": [{"c": [1]}]}'),
    /“bad.json” could not be opened: walls\[0\].c/,
  );
  assert.match(await drop(stage, "photo.png", "PNG"), /not one JSON document/);
  assert.equal((await wallsOf(stage)).length, 8);
  await stage.choose("Undo");
  assert.equal((await wallsOf(stage)).length, 6);
});
