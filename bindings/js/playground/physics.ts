import Matter from "matter-js";
import { type Point, Scene, type View, VisibilityPolygon } from "sightline";
import { MatterMirror } from "sightline/matter";
import type { Controls } from "./controls.js";
import { bounds, type Demo, type Pen, place } from "./demo.js";
import { drawLamp, fill, fillWorld, glow, lines, NIGHT, outline, stroke } from "./draw.js";
import { distance } from "./geometry.js";
import { ToyBox } from "./toy-box.js";

const { Composite, Constraint, Query, Vector } = Matter;

const METHODS: Record<string, (seen: VisibilityPolygon, scene: Scene, view: View) => VisibilityPolygon> = {
  fan: (seen, scene, view) => seen.buildRayFan(scene, view, 360),
  corners: (seen, scene, view) => seen.buildVertexRays(scene, view),
  exact: (seen, scene, view) => seen.build(scene, view),
};

/** Seconds. */
const BETWEEN_TIMINGS = 0.3;

/** Microseconds. A browser's clock is coarse, so the work is repeated for two milliseconds. */
function timeOf(work: () => void): number {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < 2; count++) work();
  return (1000 * (performance.now() - start)) / count;
}

/** A light among Matter.js bodies, by any of the three methods. */
export class Physics implements Demo {
  readonly #toys = new ToyBox();
  readonly #scene = new Scene(bounds);
  readonly #mirror = new MatterMirror(this.#scene);
  readonly #seen = new VisibilityPolygon();
  #lamp = place(0.55, 0.42);
  #held: Matter.Constraint | "lamp" | undefined;
  #untilTiming = 0;

  constructor(private readonly controls: Controls) {
    this.#mirror.sync(this.#toys.world);
  }

  press({ x, y }: Point): void {
    const point = Vector.create(x, y);
    const body = Query.point(this.#toys.world.bodies, point).find(({ isStatic }) => !isStatic);
    if (body && distance(point, this.#lamp) > 15) {
      const pointB = Vector.sub(point, body.position);
      this.#held = Constraint.create({ pointA: point, bodyB: body, pointB, length: 0, stiffness: 0.1, damping: 0.2 });
      Composite.add(this.#toys.world, this.#held);
    } else {
      this.#held = "lamp";
      this.#lamp = point;
    }
  }

  move(point: Point): void {
    if (this.#held === "lamp") this.#lamp = point;
    else if (this.#held) this.#held.pointA = Vector.create(point.x, point.y);
  }

  release(): void {
    if (this.#held && this.#held !== "lamp") Composite.remove(this.#toys.world, this.#held);
    this.#held = undefined;
  }

  frame(pen: Pen, seconds: number): void {
    this.#toys.advance(seconds);
    this.#mirror.sync(this.#toys.world);
    // A body that passes over the lamp does not put it out.
    const view = { origin: this.#lamp, ignore: this.#scene.solidsAt(this.#lamp) };
    if ((this.#untilTiming -= seconds) < 0) this.#showTimes(view);
    this.#draw(pen, METHODS[this.controls.choice("method")](this.#seen, this.#scene, view));
  }

  #showTimes(view: View): void {
    this.#untilTiming = BETWEEN_TIMINGS;
    for (const [name, build] of Object.entries(METHODS)) {
      this.controls.show(name, `${timeOf(() => build(this.#seen, this.#scene, view)).toFixed(0)} µs`);
    }
  }

  #draw(pen: Pen, seen: VisibilityPolygon): void {
    fillWorld(pen, NIGHT);
    fill(pen, outline(seen.vertices()), glow(pen, this.#lamp, 850, "#ffdf9e", "#c98f4e", "#80583a", "#503a34"));
    for (const { point } of seen.rays()) stroke(pen, lines([{ a: this.#lamp, b: point }]), "#fff6e060", 0.6);
    for (const { parts, render } of this.#toys.world.bodies) {
      const pieces = parts.length > 1 ? parts.slice(1) : parts;
      for (const { vertices } of pieces) fill(pen, outline(vertices), render.fillStyle ?? NIGHT);
    }
    drawLamp(pen, this.#lamp, 8);
  }
}
