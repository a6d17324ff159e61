import { type Point, Scene, type Segment, VisibilityPolygon } from "sightline";
import type { Controls } from "./controls.js";
import { bounds, type Demo, type Pen, place } from "./demo.js";
import { disc, drawLamp, fill, fillWorld, glow, lines, NIGHT, outline, stroke } from "./draw.js";

const FIRST_WALLS: Segment[] = [
  { a: place(0.7, 0.25), b: place(0.7, 0.7) },
  { a: place(0.1, 0.3), b: place(0.34, 0.1) },
  { a: place(0.17, 0.12), b: place(0.3, 0.36) },
  { a: place(0.12, 0.62), b: place(0.3, 0.86) },
  { a: place(0.42, 0.78), b: place(0.6, 0.88) },
  { a: place(0.5, 0.16), b: place(0.6, 0.2) },
  { a: place(0.8, 0.9), b: place(0.92, 0.72) },
];

const anywhere = (): Point => place(Math.random(), Math.random());

/** A fan of rays that follows the pointer. */
export class Rays implements Demo {
  readonly #scene = new Scene(bounds);
  readonly #fan = new VisibilityPolygon();
  #walls = new Path2D();
  #origin = place(0.45, 0.5);

  constructor(private readonly controls: Controls) {
    this.#build(FIRST_WALLS);
    controls.on("click", "shuffle", () => {
      this.#build(FIRST_WALLS.map(() => ({ a: anywhere(), b: anywhere() })));
    });
  }

  press(point: Point): void {
    this.#origin = point;
  }

  move(point: Point): void {
    this.#origin = point;
  }

  frame(pen: Pen): void {
    const origin = this.#origin;
    const rays = this.#fan.buildRayFan(this.#scene, { origin }, this.controls.number("count")).rays();
    fillWorld(pen, NIGHT);
    fill(pen, outline(this.#fan.vertices()), glow(pen, origin, 800, "#6fc8ff70", "#5a8cff40", "#5a8cff30"));
    const beam = glow(pen, origin, 800, "#d6f0ffa0", "#8fc4ff60", "#8fc4ff40");
    for (const { point } of rays) stroke(pen, lines([{ a: origin, b: point }]), beam, 1);
    stroke(pen, this.#walls, "#e9eaf2", 3);
    for (const { point, stoppedBy } of rays) {
      if (stoppedBy.kind === "wall") fill(pen, disc(point, 2), "#ffc46b");
    }
    drawLamp(pen, origin);
  }

  #build(walls: Segment[]): void {
    for (const id of this.#scene.bodies()) this.#scene.remove(id);
    for (const { a, b } of walls) this.#scene.addSegment(a, b);
    this.#scene.optimize();
    this.#walls = lines(walls);
  }
}
