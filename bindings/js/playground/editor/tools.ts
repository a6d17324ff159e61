// The drags that edit walls. Each shows its work as it goes, and changes the map only when it ends.

import type { Point, Segment } from "sightline";
import type { Drag, Scale } from "../demo.js";
import { distance, turn } from "../geometry.js";
import { cornersOf, withStroke } from "./strokes.js";
import { nearestWall, type Style, type Wall } from "./walls.js";

/** A pointer that has gone fewer CSS pixels than this has only slipped. */
export const SLIP = 6;

export interface Workbench {
  readonly walls: readonly Wall[];
  /** Shows walls in place of the map's, or with none the map's again. */
  preview(walls?: readonly Wall[]): void;
  commit(walls: readonly Wall[]): void;
}

/** `result()` gives the walls as the drag has left them so far, or nothing if it has done nothing. */
function edit(bench: Workbench, follow: (point: Point) => void, result: () => Wall[] | undefined): Drag {
  bench.preview(result());
  return {
    move(point) {
      follow(point);
      bench.preview(result());
    },
    end() {
      bench.preview();
      const walls = result();
      if (walls) bench.commit(walls);
    },
    cancel() {
      bench.preview();
    },
  };
}

export function draw(bench: Workbench, start: Point, style: Style, scale: Scale): Drag {
  const path = [start];
  return edit(
    bench,
    (point) => path.push(point),
    () => {
      const corners = cornersOf(path, bench.walls, scale);
      return corners.length > 0 ? withStroke(bench.walls, corners, style, scale) : undefined;
    },
  );
}

function doMeet(p: Segment, q: Segment): boolean {
  const straddles = (line: Segment, { a, b }: Segment): boolean =>
    Math.sign(turn(line.a, line.b, a)) !== Math.sign(turn(line.a, line.b, b));
  return straddles(p, q) && straddles(q, p);
}

/** Treats the wall that is pressed, and each that the pointer then crosses, however fast it goes. */
export function brush(bench: Workbench, start: Point, treat: (wall: Wall) => Wall[], { pixel, reach }: Scale): Drag {
  const touched = new Set([nearestWall(bench.walls, start, reach)].filter((wall) => wall !== undefined));
  let last = start;
  const follow = (point: Point): void => {
    if (last === start && distance(start, point) < SLIP * pixel) return;
    for (const wall of bench.walls) if (doMeet(wall, { a: last, b: point })) touched.add(wall);
    last = point;
  };
  const result = (): Wall[] | undefined =>
    touched.size > 0 ? bench.walls.flatMap((wall) => (touched.has(wall) ? treat(wall) : [wall])) : undefined;
  return edit(bench, follow, result);
}
