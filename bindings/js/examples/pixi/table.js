// A tabletop with shared vision, doors, and fog that is saved. Drag the tokens, and press the doors.

import { Application, Graphics } from "pixi.js";
import { CellSet, init, toPath2D } from "sightline";
import { fromFoundry } from "sightline/vtt";

const app = new Application();
await Promise.all([init(), app.init({ width: 800, height: 500, background: "#0e1120", antialias: true })]);
document.body.append(app.canvas);

const map = fromFoundry(await (await fetch("inn.json")).json());
const explored = new CellSet({ columns: 800, rows: 500 });
const saved = localStorage.getItem("inn fog");
if (saved) explored.load(Uint8Array.from(saved.split(","), Number));

const floor = app.stage.addChild(new Graphics());
for (const { a, b, blocks } of map.walls.filter((wall) => !("open" in wall))) {
  const color = blocks.sight?.blocksAt ? "#6fd3ff" : "white";
  app.stage.addChild(new Graphics().moveTo(a.x, a.y).lineTo(b.x, b.y).stroke({ width: 4, color, cap: "round" }));
}
for (const door of map.doors) {
  const leaf = app.stage.addChild(new Graphics({ eventMode: "static", cursor: "pointer" }));
  leaf.moveTo(door.a.x, door.a.y).lineTo(door.b.x, door.b.y).stroke({ width: 12, color: "#ff8a4c" });
  leaf.on("pointertap", () => {
    door.open = !door.open;
    leaf.alpha = door.open ? 0.25 : 1;
    look();
  });
}

/** @type {Graphics | undefined} */
let held;
const tokens = [125, 275].map((x) => {
  const token = new Graphics({ x, y: 225, eventMode: "static", cursor: "grab" }).circle(0, 0, 18).fill("#4a7fe8");
  return app.stage.addChild(token.on("pointerdown", () => (held = token)));
});
app.stage.eventMode = "static";
app.stage.on("globalpointermove", ({ global }) => {
  if (!held || held.position.equals(global)) return;
  const way = { x: global.x - held.x, y: global.y - held.y };
  const reach = { range: Math.hypot(way.x, way.y), mask: map.masks.move };
  if (map.scene.castCircle({ center: held.position, radius: 15 }, way, reach)) return;
  held.position.copyFrom(global);
  look();
});
addEventListener("pointerup", () => (held = undefined));

function look() {
  const views = tokens.map(({ position }) => map.sightFrom(position));
  localStorage.setItem("inn fog", explored.add(map.scene, views).save().join());
  toPath2D(explored, floor.clear()).fill("#343c60");
  for (const view of views) toPath2D(map.scene.visible(view), floor).fill("#e0bd7c");
}
look();
