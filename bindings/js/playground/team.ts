import { type Bounds, CellSet, type Point, toPath2D } from "sightline";
import type { Controls } from "./controls.js";
import type { Demo, Drag, Pen, Scale, Tick, World } from "./demo.js";
import { disc, EXPLORED, fill, fillWorld, NIGHT, stroke } from "./draw.js";
import { distance, nearest } from "./geometry.js";
import { Ruins, STONE } from "./ruins.js";
import { Wanderer } from "./wanderer.js";

/** Scouts who share what they see, and strangers who show only while one of them does. */
export class Team implements Demo {
  readonly bounds: Bounds;
  readonly #ruins: Ruins;
  readonly #scouts: Wanderer[];
  readonly #strangers: Wanderer[];
  readonly #explored: CellSet;

  constructor(
    private readonly controls: Controls,
    world: World,
  ) {
    this.bounds = world.bounds;
    this.#ruins = new Ruins(world);
    const at = (across: number, down: number, i: number): Wanderer =>
      new Wanderer(this.#ruins.scene, world.place(across, down), 2.4 * i);
    this.#scouts = [0.34, 0.4, 0.46, 0.52].map((across, i) => at(across, 0.5, i));
    this.#strangers = [0.16, 0.3, 0.44, 0.58, 0.84].flatMap((across, i) => [
      at(across, 0.38, i),
      at(across, 0.62, i + 5),
    ]);
    this.#explored = new CellSet({ columns: world.width, rows: world.height });
    controls.on("click", "forget", () => this.#explored.clear());
  }

  grab(point: Point, { reach }: Scale): Drag | undefined {
    return this.#scoutNear(point, 2 * reach)?.carry(point);
  }

  summon(point: Point): Drag {
    return (this.#scoutNear(point, Infinity) ?? this.#scouts[0]).carry(point);
  }

  frame(pen: Pen, { seconds, animates, pixel }: Tick): void {
    if (animates) for (const walker of [...this.#scouts, ...this.#strangers]) walker.wander(seconds);
    const { scene, stones } = this.#ruins;
    const range = this.controls.number("range");
    const views = this.#scouts.map(({ position }) => ({ origin: position, range, mask: STONE }));
    const lit = new Path2D();
    for (const view of views) toPath2D(scene.visible(view), lit);
    const places = this.#strangers.map(({ position }) => position);
    const areSeen = scene.seenByAny(views, places);
    const spotted = places.filter((_, i) => areSeen[i]);

    fillWorld(pen, NIGHT);
    fill(pen, toPath2D(this.#explored.add(scene, views)), EXPLORED);
    fill(pen, lit, "#d8b478");
    fill(pen, stones, "#232638");
    const radius = Math.max(8, 6 * pixel);
    for (const place of spotted) fill(pen, disc(place, radius), "#e5383b");
    for (const { origin } of views) {
      fill(pen, disc(origin, radius), "#fff");
      stroke(pen, disc(origin, radius), "#2b59c3", radius / 3);
    }
    this.controls.show("spotted", `${String(spotted.length)} of ${String(places.length)}`);
  }

  #scoutNear(point: Point, reach: number): Wanderer | undefined {
    return nearest(this.#scouts, reach, ({ position }) => distance(position, point));
  }
}
