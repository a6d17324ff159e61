import Matter from "matter-js";
import { type Bounds, type Point, Scene, toPath2D, type View, VisibilityPolygon } from "sightline";
import { MatterMirror } from "sightline/matter";
import type { Controls } from "./controls.js";
import type { Demo, Drag, Pen, Scale, Tick, World } from "./demo.js";
import { drawLamp, fill, fillWorld, glow, lines, NIGHT, outline, stroke } from "./draw.js";
import { distance } from "./geometry.js";
import { ToyBox } from "./toy-box.js";

const { Composite, Constraint, Vector } = Matter;

const METHODS: Record<string, (seen: VisibilityPolygon, scene: Scene, view: View) => VisibilityPolygon> = {
  fan: (seen, scene, view) => seen.buildRayFan(scene, view, 360),
  corners: (seen, scene, view) => seen.buildVertexRays(scene, view),
  exact: (seen, scene, view) => seen.build(scene, view),
};

/** Seconds. */
const BETWEEN_TIMINGS = 0.2;
const TIMINGS_KEPT = 15;

/** Microseconds. A browser's clock is coarse, so the work is repeated for two milliseconds. */
function timeOf(work: () => void): number {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < 2; count++) work();
  return (1000 * (performance.now() - start)) / count;
}

/** A light among Matter.js bodies, by any of the three methods. */
export class Physics implements Demo {
  readonly bounds: Bounds;
  readonly #toys: ToyBox;
  readonly #scene: Scene;
  readonly #mirror: MatterMirror<Matter.Body>;
  readonly #seen = new VisibilityPolygon();
  readonly #timings = new Map<string, number[]>();
  #lamp: Point;
  #held: Matter.Constraint | undefined;
  #untilTiming = 0;

  constructor(
    private readonly controls: Controls,
    world: World,
  ) {
    this.bounds = world.bounds;
    this.#toys = new ToyBox(world);
    this.#scene = new Scene(world.bounds);
    this.#mirror = new MatterMirror(this.#scene);
    this.#mirror.sync(this.#toys.world);
    this.#lamp = world.place(0.55, 0.42);
  }

  grab(point: Point, { reach }: Scale): Drag | undefined {
    if (distance(point, this.#lamp) < reach + 4) return this.summon(point);
    const ignore = this.#toys.world.bodies.flatMap((body) => (body.isStatic ? (this.#mirror.idOf(body) ?? []) : []));
    const id =
      this.#scene.solidsAt(point, { ignore }).at(0) ?? this.#scene.nearestWall(point, { range: reach, ignore })?.body;
    const body = id && this.#mirror.bodyOf(id);
    if (!body) return undefined;

    const pointA = Vector.create(point.x, point.y);
    const pointB = Vector.sub(pointA, body.position);
    const held = (this.#held = Constraint.create({
      pointA,
      bodyB: body,
      pointB,
      length: 0,
      stiffness: 0.1,
      damping: 0.2,
    }));
    Composite.add(this.#toys.world, held);
    const letGo = (): void => {
      Composite.remove(this.#toys.world, held);
      this.#held = undefined;
    };
    return { move: ({ x, y }) => (held.pointA = Vector.create(x, y)), end: letGo, cancel: letGo };
  }

  summon(point: Point): Drag {
    this.#lamp = point;
    return { move: (to) => (this.#lamp = to) };
  }

  frame(pen: Pen, { seconds, animates }: Tick): void {
    if (animates || this.#held) this.#toys.advance(seconds, this.#held?.bodyB);
    this.#mirror.sync(this.#toys.world);
    // A body that passes over the lamp does not put it out.
    const view = { origin: this.#lamp, ignore: this.#scene.solidsAt(this.#lamp) };
    if ((this.#untilTiming -= seconds) < 0) this.#showTimes(view);
    this.#draw(pen, METHODS[this.controls.choice("method")](this.#seen, this.#scene, view));
  }

  #showTimes(view: View): void {
    this.#untilTiming = BETWEEN_TIMINGS;
    for (const [name, build] of Object.entries(METHODS)) {
      const latest = timeOf(() => build(this.#seen, this.#scene, view));
      const times = [latest, ...(this.#timings.get(name) ?? [])].slice(0, TIMINGS_KEPT);
      this.#timings.set(name, times);
      const median = [...times].sort((a, b) => a - b)[(times.length - 1) >> 1];
      this.controls.show(name, `${median.toFixed(0)} µs`);
    }
  }

  #draw(pen: Pen, seen: VisibilityPolygon): void {
    const lit = toPath2D(seen);
    fillWorld(pen, NIGHT);
    fill(pen, lit, glow(pen, this.#lamp, 850, "#ffdf9e", "#c98f4e", "#80583a", "#503a34"));
    for (const { point } of seen.rays()) stroke(pen, lines([{ a: this.#lamp, b: point }]), "#fff6e060", 0.6);
    for (const { parts, render } of this.#toys.world.bodies) {
      const pieces = parts.length > 1 ? parts.slice(1) : parts;
      for (const { vertices } of pieces) fill(pen, outline(vertices), render.fillStyle ?? NIGHT);
    }
    drawLamp(pen, this.#lamp, 8, lit);
  }
}
