import { type Bounds, type Point, Scene, type Segment, toPath2D, VisibilityPolygon } from "sightline";
import type { Controls } from "./controls.js";
import type { Demo, Drag, Pen, Scale, World } from "./demo.js";
import { disc, drawLamp, fill, fillWorld, glow, lines, NIGHT, stroke } from "./draw.js";
import { ASIDE, distance } from "./geometry.js";

/** The two ends of each, across the world and down it. */
const FIRST_WALLS = [
  [0.7, 0.25, 0.7, 0.7],
  [0.1, 0.3, 0.34, 0.1],
  [0.17, 0.12, 0.3, 0.36],
  [0.12, 0.62, 0.3, 0.86],
  [0.42, 0.78, 0.6, 0.88],
  [0.5, 0.16, 0.6, 0.2],
  [0.8, 0.9, 0.92, 0.72],
];

/** A fan of rays that follows the pointer. */
export class Rays implements Demo {
  readonly bounds: Bounds;
  readonly #scene: Scene;
  readonly #fan = new VisibilityPolygon();
  #walls = new Path2D();
  #origin: Point;

  constructor(
    private readonly controls: Controls,
    world: World,
  ) {
    this.bounds = world.bounds;
    this.#scene = new Scene(world.bounds);
    this.#origin = world.place(0.45, 0.5);
    const wallOf = (ends: number[]): Segment => ({
      a: world.place(ends[0], ends[1]),
      b: world.place(ends[2], ends[3]),
    });
    this.#build(FIRST_WALLS.map(wallOf));
    controls.on("click", "shuffle", () => {
      this.#build(FIRST_WALLS.map((ends) => wallOf(ends.map(Math.random))));
    });
  }

  grab(point: Point, { reach }: Scale): Drag | undefined {
    return distance(point, this.#origin) < 2 * reach ? this.summon(point) : undefined;
  }

  summon(point: Point): Drag {
    this.hover(point);
    return { move: this.hover.bind(this) };
  }

  hover(point: Point): void {
    this.#origin = point;
  }

  frame(pen: Pen): void {
    const origin = this.#origin;
    const rays = this.#fan.buildRayFan(this.#scene, { origin, side: ASIDE }, this.controls.number("count")).rays();
    const lit = toPath2D(this.#fan);
    fillWorld(pen, NIGHT);
    fill(pen, lit, glow(pen, origin, 800, "#6fc8ff70", "#5a8cff40", "#5a8cff30"));
    const beam = glow(pen, origin, 800, "#d6f0ffa0", "#8fc4ff60", "#8fc4ff40");
    for (const { point } of rays) stroke(pen, lines([{ a: origin, b: point }]), beam, 1);
    stroke(pen, this.#walls, "#e9eaf2", 3);
    for (const { point, stoppedBy } of rays) {
      if (stoppedBy.kind === "wall") fill(pen, disc(point, 2), "#ffc46b");
    }
    drawLamp(pen, origin, 6, lit);
  }

  #build(walls: Segment[]): void {
    for (const id of this.#scene.bodies()) this.#scene.remove(id);
    for (const { a, b } of walls) this.#scene.addSegment(a, b);
    this.#scene.optimize();
    this.#walls = lines(walls);
  }
}
