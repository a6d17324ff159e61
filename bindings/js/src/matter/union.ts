// Matter.js cuts a concave body into convex pieces. This joins them again, so that a ray meets no wall inside the body.

import type { Point } from "../types.js";

/** Its corners run counter-clockwise when y is up. */
export type Ring = Point[];

interface Piece {
  ring: Ring;
  /** Along the axis of the sweep, and across it. */
  span: number[];
  across: number[];
  overlaps: boolean;
  /** Leads to the first of the pieces that it has been joined with. */
  parent: Piece | null;
}

interface Side {
  from: Point;
  piece: Piece;
  before: Side;
  after: Side;
  isGone: boolean;
}

const following = (ring: Ring, i: number): Point => ring[(i + 1) % ring.length];
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** How far a point is to the left of the line from a to b. */
function leftOf(a: Point, b: Point, point: Point): number {
  return ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)) / distance(a, b);
}

/** Whether some side of one convex ring has all of another outside it. */
function keepsOut(ring: Ring, other: Ring, margin: number): boolean {
  return ring.some((a, i) => other.every((point) => leftOf(a, following(ring, i), point) <= margin));
}

/** Gives a ring the very same points as another, wherever that has a corner on it. */
function takeCorners(ring: Ring, corners: Ring, margin: number): void {
  for (const corner of corners) {
    const same = ring.findIndex((own) => distance(own, corner) <= margin);
    if (same >= 0) {
      ring[same] = corner;
      continue;
    }
    const side = ring.findIndex((a, i) => {
      const b = following(ring, i);
      return (
        Math.abs(leftOf(a, b, corner)) <= margin && Math.max(distance(a, corner), distance(b, corner)) < distance(a, b)
      );
    });
    if (side >= 0) ring.splice(side + 1, 0, corner);
  }
}

function spanOf(ring: readonly Point[], axis: keyof Point): number[] {
  return ring.reduce(
    ([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])],
    [Infinity, -Infinity],
  );
}

/** Sweeps along the body's longer axis, and makes pieces that touch share their corners. */
function weld(rings: Ring[], margin: number): Piece[] {
  const [width, height] = (["x", "y"] as const)
    .map((axis) => spanOf(rings.flat(), axis))
    .map(([low, high]) => high - low);
  const [axis, other] = width >= height ? (["x", "y"] as const) : (["y", "x"] as const);
  const pieces = rings.map((ring): Piece => ({
    ring,
    span: spanOf(ring, axis),
    across: spanOf(ring, other),
    overlaps: false,
    parent: null,
  }));
  let open: Piece[] = [];
  for (const piece of [...pieces].sort((a, b) => a.span[0] - b.span[0])) {
    open = open.filter(({ span }) => span[1] + margin >= piece.span[0]);
    const touched = open.filter(
      ({ across }) => across[0] - margin <= piece.across[1] && piece.across[0] <= across[1] + margin,
    );
    for (const earlier of touched) takeCorners(piece.ring, earlier.ring, margin);
    for (const earlier of touched) {
      takeCorners(earlier.ring, piece.ring, margin);
      // A ring is filled by the even-odd rule, so it cannot hold two pieces that overlap.
      if (!keepsOut(piece.ring, earlier.ring, margin) && !keepsOut(earlier.ring, piece.ring, margin))
        piece.overlaps = earlier.overlaps = true;
    }
    open.push(piece);
  }
  return pieces;
}

function rootOf(piece: Piece): Piece {
  while (piece.parent) piece = piece.parent = piece.parent.parent ?? piece.parent;
  return piece;
}

function sidesOf(piece: Piece): Side[] {
  const sides = piece.ring.map((from) => ({ from, piece, isGone: false }) as Side);
  sides.forEach((side, i) => {
    link(side, sides[(i + 1) % sides.length]);
  });
  return sides;
}

function link(side: Side, after: Side): void {
  side.after = after;
  after.before = side;
}

/** Takes out a side and its reverse, and then any spur that this leaves. */
function dissolve(side: Side, reverse: Side): void {
  side.isGone = reverse.isGone = true;
  link(side.before, reverse.after);
  link(reverse.before, side.after);
  for (let tip of [side.before, reverse.before]) {
    while (!tip.isGone && tip.after.after.from === tip.from) {
      tip.isGone = tip.after.isGone = true;
      link(tip.before, tip.after.after);
      tip = tip.before;
    }
  }
}

/**
 * Joins convex rings that share a stretch of side, to within `margin`. A ring that has been joined to an earlier one
 * comes back empty. Pieces that go round a hole keep one wall between them, which leads to it.
 */
export function unite(rings: Ring[], margin: number): Ring[] {
  if (rings.length < 2) return rings;
  const pieces = weld(rings, margin);
  const sides = pieces.flatMap(sidesOf);
  const leaving = new Map<Point, Side[]>(sides.map(({ from }) => [from, []]));
  for (const side of sides) if (!side.piece.overlaps) leaving.get(side.from)?.push(side);

  const places = new Map(pieces.map((piece, i) => [piece, i]));
  const placeOf = (piece: Piece): number => places.get(rootOf(piece)) ?? 0;
  for (const side of sides) {
    if (side.isGone || side.piece.overlaps) continue;
    const reverse = leaving.get(side.after.from)?.find((other) => !other.isGone && other.after.from === side.from);
    if (!reverse || rootOf(reverse.piece) === rootOf(side.piece)) continue;
    const [first, second] = [side, reverse].map(({ piece }) => placeOf(piece)).sort((a, b) => a - b);
    pieces[second].parent = pieces[first];
    dissolve(side, reverse);
  }

  const united = rings.map((): Ring => []);
  for (let side of sides) {
    for (; !side.isGone; side = side.after) {
      united[placeOf(side.piece)].push(side.from);
      side.isGone = true;
    }
  }
  return united;
}
