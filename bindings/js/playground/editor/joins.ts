// The walls that close gaps.

import type { Bounds, Point, Segment } from "sightline";
import { shareAlong } from "../geometry.js";
import { HAIR, nearestWall, PLAIN, shutScene, type Wall } from "./walls.js";

/** It is of the kind of the walls at its ends, and as high as they both are. None if one of them is gone. */
function joinBetween({ a, b }: Segment, walls: readonly Wall[]): Wall[] {
  const [first, second] = [a, b].map((end: Point) => nearestWall(walls, end, HAIR));
  if (!first || !second) return [];
  const kind = first.kind === second.kind && first.kind !== "door" ? first.kind : PLAIN.kind;
  const [bottom, top] = [Math.max(first.bottom, second.bottom), Math.min(first.top, second.top)].sort((p, q) => p - q);
  // A one-way join blocks the side that its neighbour does.
  const ends = shareAlong(first, b) >= shareAlong(first, a) ? { a, b } : { a: b, b: a };
  return [{ ...ends, kind, bottom, top, isJoin: true }];
}

/** After an edit, brings each join into line with its neighbours. It may lean on an earlier join. */
export function withJoinsMended(walls: readonly Wall[]): Wall[] {
  const mended = walls.filter(({ isJoin }) => !isJoin);
  for (const join of walls.filter(({ isJoin }) => isJoin)) mended.push(...joinBetween(join, mended));
  return mended;
}

/** Open doors count as shut, since a gap beside one is still a gap. */
export function withGapsClosed(bounds: Bounds, walls: readonly Wall[], width: number): Wall[] {
  const [scene] = shutScene(bounds, walls);
  for (const { a, b } of scene.findGaps(HAIR)) scene.addSegment(a, b);
  const gaps = scene.findGaps(width);
  scene.dispose();
  return withJoinsMended([...walls, ...gaps.map((gap) => ({ ...gap, ...PLAIN, isJoin: true }))]);
}
