// What `Scene.visible` returns is plain data, and holds none of the engine's memory. To use one as a polygon, the polygon
// is built again.

import { VisibilityPolygon } from "./polygon.js";
import { DISPOSED, Scene } from "./scene.js";
import type { Bounds, Outline, Point, View } from "./types.js";

interface Source {
  scene: Scene;
  edits: number;
  bounds: Bounds;
  view: View;
}

const sources = new WeakMap<object, Source>();
let shared: { polygon: VisibilityPolygon; outline?: Source } | undefined;

const copy = (point: Point): Point => ({ x: point.x, y: point.y });

/** Games move their viewers in place, so the view is copied. */
function copyOfView(view: View): View {
  const { origin, facing, side, clip, ignore, elevation } = view;
  return {
    origin: copy(origin),
    facing: typeof facing === "object" ? copy(facing) : facing,
    side: side && copy(side),
    clip: clip && [...clip],
    ignore: ignore?.slice(),
    elevation: elevation && { eye: elevation.eye, target: elevation.target },
    range: view.range,
    fov: view.fov,
    mask: view.mask,
    arcTolerance: view.arcTolerance,
    penetration: view.penetration,
  };
}

export function outlineOf(scene: Scene, view: View): Outline {
  shared ??= { polygon: new VisibilityPolygon() };
  shared.outline = undefined;
  const polygon = shared.polygon.build(scene, view);
  const outline = { vertices: polygon.vertices(), area: polygon.area };
  shared.outline = { scene, edits: scene.edits, bounds: scene.bounds, view: copyOfView(view) };
  sources.set(outline, shared.outline);
  return outline;
}

/** Builds it in its own scene. Returns whether that gives the same polygon, as it does after an edit elsewhere. */
function buildAgain(polygon: VisibilityPolygon, vertices: Point[], { scene, edits, view }: Source): boolean {
  if (scene.edits === DISPOSED) return false;
  polygon.build(scene, view);
  if (scene.edits === edits) return true;
  const now = polygon.vertices();
  return now.length === vertices.length && now.every(({ x, y }, i) => x === vertices[i].x && y === vertices[i].y);
}

/** The scene has changed, so the outline itself is made the only wall. */
function buildFromVertices(polygon: VisibilityPolygon, vertices: Point[], { bounds, view }: Source): void {
  const scene = new Scene(bounds);
  try {
    if (vertices.length >= 3) scene.addRoom(vertices);
    const range = vertices.length >= 3 ? view.range : 0;
    polygon.build(scene, { origin: view.origin, facing: view.facing, range });
  } finally {
    scene.dispose();
  }
}

/** A polygon in place of an outline, which lasts until the next call. Anything else is returned as it is. */
export function asPolygon<Other>(seen: Outline | Other): VisibilityPolygon | Other {
  const source = sources.get(seen as object);
  if (!source || !shared) return seen as Other;
  if (shared.outline !== source) {
    shared.outline = undefined;
    const { vertices } = seen as Outline;
    if (!buildAgain(shared.polygon, vertices, source)) buildFromVertices(shared.polygon, vertices, source);
    shared.outline = source;
  }
  return shared.polygon;
}
