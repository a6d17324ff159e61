import { type Bounds, type Point, Scene, type Sun, toPath2D, VisibleRegion } from "sightline";
import type { Controls } from "./controls.js";
import type { Demo, Drag, Pen, Scale, Tick, World } from "./demo.js";
import { disc, fill, fillWorld, outline, stroke } from "./draw.js";
import { distance, heading, regularPolygon } from "./geometry.js";

const [SUNRISE, SUNSET] = [6, 18];
/** Hours in a second. */
const CLOCK_SPEED = 0.25;

interface Kind {
  bottom: number;
  top: number;
  sides: number;
  radius: number;
  shaded: string;
  lit: string;
  /** Across the world and down it. */
  places: [number, number][];
}

// prettier-ignore
/** From the lowest to the tallest: houses, the crowns of trees, and a tower. */
const KINDS: Kind[] = [
  { bottom: 0, top: 30, sides: 4, radius: 46, shaded: "#74433f", lit: "#d9775a", places: [[0.2, 0.22], [0.36, 0.3], [0.64, 0.28], [0.82, 0.42], [0.25, 0.7], [0.68, 0.74]] },
  { bottom: 30, top: 50, sides: 14, radius: 24, shaded: "#27503c", lit: "#4f9a4a", places: [[0.1, 0.48], [0.45, 0.85], [0.88, 0.16], [0.88, 0.82], [0.52, 0.12]] },
  { bottom: 0, top: 110, sides: 8, radius: 34, shaded: "#6a6e84", lit: "#e2dccb", places: [[0.5, 0.5]] },
];

/** A village through the day, and a walker who is in the sun or in the shade. */
export class Sunlight implements Demo {
  readonly bounds: Bounds;
  readonly #scene: Scene;
  readonly #lit = new VisibleRegion();
  readonly #roofs: Path2D[];
  #walker: Point;
  #sinceStep = 0;

  constructor(
    private readonly controls: Controls,
    world: World,
  ) {
    this.bounds = world.bounds;
    this.#scene = new Scene(world.bounds);
    this.#roofs = KINDS.map(({ bottom, top, sides, radius, places }) => {
      const roofs = new Path2D();
      for (const [across, down] of places) {
        const ring = regularPolygon(world.place(across, down), radius, sides, 9 * across);
        this.#scene.addPolygon(ring, { heights: { bottom, top } });
        roofs.addPath(outline(ring));
      }
      return roofs;
    });
    this.#scene.optimize();
    this.#walker = world.place(0.5, 0.66);
  }

  grab(point: Point, { reach }: Scale): Drag | undefined {
    return distance(point, this.#walker) < 2 * reach ? this.summon(point) : undefined;
  }

  summon(point: Point): Drag {
    this.#walker = point;
    return { move: (to) => (this.#walker = to) };
  }

  frame(pen: Pen, { seconds, animates, pixel }: Tick): void {
    const day = (this.#hour(animates ? seconds : 0) - SUNRISE) / (SUNSET - SUNRISE);
    // It rises on the right, and stands at the bottom at noon.
    const sun: Sun = { toward: heading(Math.PI * day), slope: Math.tan(0.12 + 0.7 * Math.sin(Math.PI * day)) };
    const litAt = (height: number): Path2D =>
      toPath2D(this.#lit.buildSunlit(this.#scene, { ...sun, height }, this.bounds));

    fillWorld(pen, "#39465c");
    fill(pen, litAt(0), "#c9bd7a");
    for (const [i, { top, shaded, lit }] of KINDS.entries()) {
      fill(pen, this.#roofs[i], shaded);
      pen.save();
      pen.clip(this.#roofs[i]);
      fill(pen, litAt(top + 0.01), lit);
      pen.restore();
    }
    const isLit = this.#scene.inSunlight(sun, this.#walker);
    fill(pen, disc(this.#walker, 8 * pixel), isLit ? "#fff" : "#6fa8ff");
    stroke(pen, disc(this.#walker, 8 * pixel), "#0e1120", 2 * pixel);
    this.controls.show("walker", isLit ? "In the sun" : "In the shade");
  }

  /** The slider goes by tenths of an hour, and the sun moves on between them. */
  #hour(seconds: number): number {
    this.#sinceStep += seconds * CLOCK_SPEED;
    if (this.#sinceStep >= 0.1) {
      this.#sinceStep -= 0.1;
      const next = this.controls.number("hour") + 0.1;
      this.controls.set("hour", next >= SUNSET ? SUNRISE : next);
    }
    return Math.min(this.controls.number("hour") + this.#sinceStep, SUNSET);
  }
}
