// The parts that stand for a body of Matter.js.
//
// Matter.js works out each vertex from its body's centre, so tiles that are meant to touch miss each other by a rounding
// error, and exact sight passes between them. An outline whose corners are all but round numbers gets those numbers, so
// it meets its neighbours exactly. Any other is grown by a little more than the error, so it overlaps them.

import type { Part, Point } from "../types.js";
import type { MatterBody } from "./types.js";
import { type Ring, unite } from "./union.js";

/** Matter.js moves each vertex step by step, so its errors add up. This share of a coordinate covers them. */
export const DRIFT = 1e-9;

/** A share of the coordinates, which is 1,024 rounding steps. */
const GROWTH = 2 ** -42;

/** Multiples of this count as round numbers. */
const ROUND = 2 ** -10;

/** A compound's first part is its convex hull, which is no obstacle. */
export function firstPiece(body: MatterBody): number {
  return body.parts.length > 1 ? 1 : 0;
}

function sizeOf(points: readonly Point[]): number {
  return points.reduce((size, { x, y }) => Math.max(size, Math.abs(x), Math.abs(y)), 1024);
}

function counterClockwise(points: readonly Point[]): Ring {
  const ring = points.filter(({ x, y }, i) => x !== points.at(i - 1)?.x || y !== points.at(i - 1)?.y);
  const [first] = ring;
  const twiceArea = ring.reduce((sum, b, i) => {
    const a = ring.at(i - 1) ?? b;
    return sum + (a.x - first.x) * (b.y - first.y) - (a.y - first.y) * (b.x - first.x);
  }, 0);
  return twiceArea < 0 ? ring.reverse() : ring;
}

function outward(a: Point, b: Point): Point {
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  return { x: (b.y - a.y) / length, y: (a.x - b.x) / length };
}

function grown(ring: Ring, by: number): Ring {
  return ring.map((corner, i) => {
    const before = outward(ring.at(i - 1) ?? corner, corner);
    const after = outward(corner, ring[(i + 1) % ring.length]);
    const reach = by / Math.max(1 + before.x * after.x + before.y * after.y, 1e-3);
    return { x: corner.x + (before.x + after.x) * reach, y: corner.y + (before.y + after.y) * reach };
  });
}

function sealed(ring: Ring, isInPlace: boolean): Ring {
  const growth = GROWTH * sizeOf(ring);
  const round = ring.map(({ x, y }) => ({ x: Math.round(x / ROUND) * ROUND, y: Math.round(y / ROUND) * ROUND }));
  const isRound = round.every(({ x, y }, i) => Math.abs(x - ring[i].x) + Math.abs(y - ring[i].y) <= growth / 4);
  return isInPlace && isRound ? round : grown(ring, growth);
}

/** `isInPlace` says that the parts will get no transform, which would round them again. */
export function partsOf(pieces: readonly Part[], isInPlace: boolean): Part[] {
  // What has no outline goes to the scene as it is, to be refused there.
  if (pieces.some(({ points }) => counterClockwise(points).length < 3)) return [...pieces];
  const solid = pieces.filter(({ sensor }) => !sensor).map(({ points }) => counterClockwise(points));
  const united = unite(solid, DRIFT * sizeOf(solid.flat()));
  let next = 0;
  return pieces.flatMap((piece) => {
    if (piece.sensor) return [piece];
    const ring = united[next++];
    if (ring.length === 0) return [];
    return [{ points: sealed(ring, isInPlace) }];
  });
}
