import { CellSet } from "./cell-set.js";
import { u32 } from "./engine.js";
import { wrongType } from "./errors.js";
import { LIGHT_VERTEX, MESH } from "./layout.js";
import { LitFaces } from "./lit-faces.js";
import { meshOf } from "./mesh.js";
import { VisibilityPolygon } from "./polygon.js";
import { readPoint } from "./read.js";
import { VisibleRegion } from "./region.js";
import type { Outline, Point } from "./types.js";

type Shape = VisibilityPolygon | Outline | VisibleRegion | CellSet | LitFaces;

/** What a path is drawn into: a `Path2D`, a canvas's context, or the `Graphics` of PixiJS or Phaser. */
export interface PathSink {
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
  closePath(): unknown;
}

/** `Path2D`, in a way that needs no DOM types. */
type BrowserPath = typeof globalThis extends { Path2D: { prototype: infer Path } } ? Path : never;

/** A set's rectangles have four vertices each, and faces are triangles. */
function piecesOf(shape: CellSet | LitFaces): Point[][] {
  const mesh = meshOf(shape);
  const first = u32[(mesh + MESH.vertices) >> 2];
  const indices = u32[(mesh + MESH.indices) >> 2] >> 2;
  const vertex = (i: number): Point => readPoint(first + i * LIGHT_VERTEX.size);
  return shape instanceof CellSet
    ? Array.from({ length: u32[(mesh + MESH.vertexCount) >> 2] / 4 }, (_, i) =>
        [0, 1, 2, 3].map((k) => vertex(4 * i + k)),
      )
    : Array.from({ length: u32[(mesh + MESH.indexCount) >> 2] / 3 }, (_, i) =>
        [0, 1, 2].map((k) => vertex(u32[indices + 3 * i + k])),
      );
}

function ringsOf(shape: Shape): Point[][] {
  if (shape instanceof VisibilityPolygon) return [shape.vertices()];
  if (shape instanceof VisibleRegion) return shape.rings();
  if (shape instanceof CellSet || shape instanceof LitFaces) return piecesOf(shape);
  if (Array.isArray((shape as Partial<Outline> | null)?.vertices)) return [shape.vertices];
  throw wrongType("shape", "a VisibilityPolygon, VisibleRegion, CellSet or LitFaces", shape);
}

/**
 * A shape as a path to fill or to clip with. Given a path, it adds to that. All shapes wind one way, so the default fill
 * rule draws their union.
 */
export function toPath2D(shape: Shape): BrowserPath;
export function toPath2D<Sink extends PathSink>(shape: Shape, path: Sink): Sink;
export function toPath2D(shape: Shape, path: PathSink = new Path2D()): PathSink {
  for (const ring of ringsOf(shape)) {
    if (ring.length === 0) continue;
    path.moveTo(ring[0].x, ring[0].y);
    for (let i = 1; i < ring.length; i++) path.lineTo(ring[i].x, ring[i].y);
    path.closePath();
  }
  return path;
}
