import { type BodyId, type BodyOptions, type Point, Scene, type Segment } from "sightline";
import { bounds, type Pen } from "../demo.js";
import { lines, stroke } from "../draw.js";
import { angleOf, distance, distanceToSegment, step } from "../geometry.js";

/** The layer that stops sight. Windows are on another, so they still count when gaps are closed. */
export const OPAQUE = 1;

export const KINDS = {
  wall: { color: "#e9eaf2", options: {} },
  door: { color: "#ff8a4c", options: {} },
  window: { color: "#6fd3ff", options: { layers: 2 } },
  oneWay: { color: "#c792ff", options: { oneWay: true } },
  terrain: { color: "#7fd67f", options: { terrain: true } },
} satisfies Record<string, { color: string; options: BodyOptions }>;

export type Kind = keyof typeof KINDS;

export interface Style {
  kind: Kind;
  bottom: number;
  top: number;
}

/** The height of the rooms. */
const CEILING = 5;
export const PLAIN: Style = { kind: "wall", bottom: 0, top: CEILING };

export type Wall = Segment & Style & { isOpen?: boolean };

/** A wall that does not reach from the floor to the ceiling is thin, and an open door dashed. */
export function drawWall(pen: Pen, wall: Wall): void {
  const { color } = KINDS[wall.kind];
  const thickness = wall.bottom === 0 && wall.top === CEILING ? 4 : 2;
  pen.setLineDash(wall.isOpen ? [1, 9] : []);
  stroke(pen, lines([wall]), color, wall.kind === "door" ? thickness + 2 : thickness);
  pen.setLineDash([]);
  if (wall.kind !== "oneWay") return;
  // Ticks on the side from which it can be seen through.
  const angle = angleOf(wall.a, wall.b);
  for (let along = 8; along < distance(wall.a, wall.b); along += 16) {
    const a = step(wall.a, angle, along);
    stroke(pen, lines([{ a, b: step(a, angle - Math.PI / 2, 8) }]), color, 1.5);
  }
}

/** The walls of the map, each a body of the scene. */
export class Walls {
  readonly scene = new Scene(bounds);
  readonly #ids = new Map<Wall, BodyId>();

  all(): Wall[] {
    return [...this.#ids.keys()];
  }

  add(wall: Wall): void {
    const options = { ...KINDS[wall.kind].options, heights: { bottom: wall.bottom, top: wall.top } };
    const id = this.scene.addSegment(wall.a, wall.b, options);
    this.scene.setEnabled(id, !wall.isOpen);
    this.#ids.set(wall, id);
  }

  remove(wall: Wall): void {
    const id = this.#ids.get(wall);
    if (id) this.scene.remove(id);
    this.#ids.delete(wall);
  }

  change(wall: Wall, changes: Partial<Wall>): void {
    this.remove(wall);
    this.add({ ...wall, ...changes });
  }

  /** The nearest within `reach`, of any kind unless one is given. */
  nearest(point: Point, reach: number, kind?: Kind): Wall | undefined {
    const away = (wall: Wall): number => distanceToSegment(point, wall);
    const close = this.all().filter((wall) => away(wall) <= reach && wall.kind === (kind ?? wall.kind));
    return close.sort((a, b) => away(a) - away(b)).at(0);
  }

  /** Returns how many there were. Open doors are shut meanwhile, since a gap beside one is still a gap. */
  closeGaps(width: number): number {
    for (const id of this.#ids.values()) this.scene.setEnabled(id, true);
    const gaps = this.scene.findGaps(width);
    for (const [wall, id] of this.#ids) this.scene.setEnabled(id, !wall.isOpen);
    for (const gap of gaps) this.add({ ...gap, ...PLAIN });
    return gaps.length;
  }
}
