import type { Point, Scene } from "sightline";
import { step } from "../geometry.js";

const WAYS: Partial<Record<string, [right: number, down: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
};

const SPEED = 150;
const RADIUS = 6;
/** Seconds. The briefest press walks for so long. */
const SHORTEST_STEP = 0.04;
/** Whatever stands at the height of the knees is in the way. */
const KNEES = { eye: 0.3, target: 0.3 };

/** Goes as far as the walls allow, and slides along the first that it meets. */
function slide(scene: Scene, from: Point, way: Point): Point {
  for (let round = 0; round < 2 && Math.hypot(way.x, way.y) > 1e-6; round++) {
    const range = Math.hypot(way.x, way.y);
    const hit = scene.castCircle({ center: from, radius: RADIUS }, way, { range, elevation: KNEES });
    const share = (hit?.distance ?? range) / range;
    from = { x: from.x + share * way.x, y: from.y + share * way.y };
    if (!hit) break;
    const { normal } = hit;
    // A little more than the part that goes into the wall is taken away, so that the rest leads off it.
    const into = 1.001 * (way.x * normal.x + way.y * normal.y);
    way = { x: (1 - share) * (way.x - into * normal.x), y: (1 - share) * (way.y - into * normal.y) };
  }
  return from;
}

/** The keys that walk the viewer. */
export class Walker {
  readonly #held = new Set<string>();
  /** Pressed since the last step, and perhaps let go already. */
  readonly #fresh = new Set<string>();

  constructor() {
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => {
      this.#held.clear();
    });
  }

  /** Returns whether it takes the key. Sliders and choices keep their arrows. */
  press({ code, target, repeat }: KeyboardEvent): boolean {
    if (!WAYS[code] || (code.startsWith("Arrow") && target instanceof HTMLInputElement)) return false;
    this.#held.add(code);
    if (!repeat) this.#fresh.add(code);
    return true;
  }

  /** Where a walker gets to and faces, if any key is down. The keys go by the screen, on which the map may be turned. */
  walk(scene: Scene, from: Point, seconds: number, isTurned: boolean): { origin: Point; angle: number } | undefined {
    const ways = [...new Set([...this.#held, ...this.#fresh])].map((code) => WAYS[code] ?? [0, 0]);
    const [right, down] = [0, 1].map((axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0)));
    const stride = SPEED * Math.max(seconds, this.#fresh.size > 0 ? SHORTEST_STEP : 0);
    this.#fresh.clear();
    if (right === 0 && down === 0) return undefined;
    const angle = Math.atan2(down, right) - (isTurned ? Math.PI / 2 : 0);
    const origin = slide(scene, from, step({ x: 0, y: 0 }, angle, stride));
    const [left, top, farRight, bottom] = scene.bounds;
    const isOnMap = origin.x >= left && origin.x <= farRight && origin.y >= top && origin.y <= bottom;
    return { origin: isOnMap ? origin : from, angle };
  }
}
