// From the path of an unsteady pointer to walls that meet.

import type { Point, Segment } from "sightline";
import type { Scale } from "../demo.js";
import { distance, distanceToSegment, linksOf, nearest, nearestOn, shareAlong, turn } from "../geometry.js";
import { HAIR, nearestWall, SQUARE, type Style, type Wall } from "./walls.js";

const endsOf = (walls: readonly Wall[]): Point[] => walls.flatMap(({ a, b }) => [a, b]);

/** To the end of a wall, or else to a wall, or else to the lines of the grid. */
export function snapped(point: Point, walls: readonly Wall[], { pixel, reach }: Scale): Point {
  const end = nearest(endsOf(walls), 0.8 * reach, (own) => distance(own, point));
  if (end) return end;
  const wall = nearestWall(walls, point, 0.8 * reach);
  if (wall) return nearestOn(wall, point);
  const toLine = (value: number): number => {
    const line = SQUARE * Math.round(value / SQUARE);
    return Math.abs(line - value) <= Math.min(5 * pixel, SQUARE / 4) ? line : value;
  };
  return { x: toLine(point.x), y: toLine(point.y) };
}

/** Douglas and Peucker's method. */
function simplified(points: readonly Point[], tolerance: number): Point[] {
  const chord = { a: points[0], b: points[points.length - 1] };
  const misses = points.map((point) => distanceToSegment(point, chord));
  const worst = misses.reduce((best, miss, i) => (miss > misses[best] ? i : best), 0);
  if (misses[worst] <= tolerance) return [chord.a, chord.b];
  return [...simplified(points.slice(0, worst + 1), tolerance), ...simplified(points.slice(worst), tolerance).slice(1)];
}

/** The corners of a stroke. It is one straight wall, unless it curls round: then it is traced, and closed if it comes back. */
export function cornersOf(path: readonly Point[], walls: readonly Wall[], scale: Scale): Point[] {
  const [first, last] = [path[0], path[path.length - 1]];
  const [start, end] = [first, last].map((point) => snapped(point, walls, scale));
  const corners = simplified(path, 2 * scale.pixel);
  const links = linksOf(corners);
  const length = links.reduce((sum, { a, b }) => sum + distance(a, b), 0);
  const area = Math.abs(links.reduce((sum, { a, b }) => sum + turn(first, a, b), 0)) / 2;
  if (length < 2 * distance(first, last) || area < Math.max((8 * scale.pixel) ** 2, length ** 2 / 80))
    return distance(first, last) > 4 * scale.pixel && distance(start, end) > HAIR ? [start, end] : [];
  const isLoop = distance(first, last) < Math.max(scale.reach, length / 5);
  return [
    start,
    ...corners.slice(1, -1),
    ...(isLoop && distance(last, start) < scale.reach ? [] : [end]),
    ...(isLoop ? [start] : []),
  ];
}

/** Bends a link through the ends of walls that it would only just miss. */
function threaded(link: Segment, walls: readonly Wall[], slack: number): Segment[] {
  const isOnTheWay = (end: Point): boolean =>
    distanceToSegment(end, link) <= slack && Math.min(distance(end, link.a), distance(end, link.b)) > slack;
  const ends = endsOf(walls).filter(isOnTheWay);
  ends.sort((p, q) => shareAlong(link, p) - shareAlong(link, q));
  return linksOf([link.a, ...ends, link.b]).filter(({ a, b }) => distance(a, b) > HAIR);
}

/** What is left of a wall when another is laid along it. One that is wholly above or below stays. */
function remainsOf(wall: Wall, laid: Wall): Wall[] {
  const isInLine = (point: Point): boolean => Math.abs(turn(wall.a, wall.b, point)) <= HAIR * distance(wall.a, wall.b);
  const isApart = laid.bottom >= wall.top ? laid.top > wall.top : laid.top <= wall.bottom && laid.bottom < wall.bottom;
  if (isApart || !isInLine(laid.a) || !isInLine(laid.b)) return [wall];
  const [from, to] = [laid.a, laid.b].sort((p, q) => shareAlong(wall, p) - shareAlong(wall, q));
  const margin = HAIR / distance(wall.a, wall.b);
  if (shareAlong(wall, to) <= margin || shareAlong(wall, from) >= 1 - margin) return [wall];
  return [
    ...(shareAlong(wall, from) > margin ? [{ ...wall, b: from }] : []),
    ...(shareAlong(wall, to) < 1 - margin ? [{ ...wall, a: to }] : []),
  ];
}

/** The walls with a stroke added, which takes the place of any stretch that it lies along. */
export function withStroke(walls: readonly Wall[], corners: readonly Point[], style: Style, { pixel }: Scale): Wall[] {
  let result = [...walls];
  for (const link of linksOf(corners).flatMap((own) => threaded(own, walls, 4 * pixel))) {
    const laid = { ...link, ...style };
    result = [...result.flatMap((wall) => remainsOf(wall, laid)), laid];
  }
  return result;
}
