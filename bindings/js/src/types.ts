export interface Point {
  x: number;
  y: number;
}

/** A column and a row of a grid, counted from 0. It is no place in the world: `FogOfWar.cellAt` converts one. */
export interface Cell {
  /** The column, a whole number. */
  x: number;
  /** The row, a whole number. */
  y: number;
}

/** Cells that follow one another along a row. */
export interface CellRun {
  first: Cell;
  count: number;
}

/** By `"center"` a cell is in a shape if its centre is, and by `"anyOverlap"` if any of its area is. */
export type CellRule = "center" | "anyOverlap";

/** A texture that shows part of a grid, such as what the camera holds. It may reach past the grid. */
export interface TextureWindow {
  /** The lowest cell of the first texel. Default (0, 0). */
  first?: Cell;
  /** Of texels. */
  columns: number;
  rows: number;
  /** Along each side. Default 1. */
  cellsPerTexel?: number;
}

export interface Segment {
  a: Point;
  b: Point;
}

export interface Circle {
  center: Point;
  radius: number;
}

export interface Ray {
  origin: Point;
  /** Any length but zero. */
  direction: Point;
}

/** A box with sides along the axes. */
export type Bounds = readonly [minX: number, minY: number, maxX: number, maxY: number];

/** A turn about (0, 0), then a shift. */
export interface Transform {
  /** Default (0, 0). */
  position?: Point;
  /** In radians, from the x axis towards the y axis. Default 0. */
  angle?: number;
  /** (cos, sin), in place of `angle`. A length other than 1 also scales. */
  rotation?: Point;
}

/** Square cells in rows. Row 0 and column 0 have the lowest coordinates. */
export interface Grid {
  columns: number;
  rows: number;
  /** In world units. Default 1. */
  cellSize?: number;
  /** The lower corner of cell (0, 0). Default (0, 0). */
  origin?: Point;
}

/** Names a body of one scene, or of its clones. A body always has the same id object, so compare ids with `===`. */
export interface BodyId {
  /** Small and reused, so it can index your own arrays. */
  readonly index: number;
  /** Tells apart the bodies that have had this index. */
  readonly generation: number;
}

export interface BodyOptions {
  /** 32 bits. The body blocks a query whose mask shares one with these. Default 1. */
  layers?: number;
  /** Keeps the body out of `optimize()`. It changes speed, never answers. */
  moving?: boolean;
  /** A wall from a to b blocks only viewers p with cross(b - a, p - a) > 0. */
  oneWay?: boolean;
  /** Blocks nothing, but is found by `solidsAt` and `seenBodies`. */
  sensor?: boolean;
  /** Sight passes the first terrain wall that it meets, and stops at the second. */
  terrain?: boolean;
  /** Where the walls stand, for queries with an elevation. Each end is unlimited by default. */
  heights?: { bottom?: number; top?: number };
  /** A wall blocks only a viewer that is so far from it, ends included. A window that is clear from close by has a `least`. */
  blocksAt?: { least?: number; most?: number };
  /** Yours: any value. */
  user?: unknown;
}

/** All that a scene knows of a body, but for its walls. */
export interface BodyInfo extends Required<BodyOptions>, Required<Omit<Transform, "angle">> {
  heights: { bottom: number; top: number };
  blocksAt: { least: number; most: number };
  enabled: boolean;
}

/** One piece of a compound body. */
export interface Part {
  points: readonly Point[];
  /** A polyline is thin, a polygon solid inside and a room solid outside. Default `"polygon"`. */
  shape?: "polyline" | "polygon" | "room";
  sensor?: boolean;
  oneWay?: boolean;
  /** In place of the body's. */
  layers?: number;
}

/** Which bodies block a query. */
export interface Filter {
  /** Default: all layers. */
  mask?: number;
  /** Removed bodies, and those of other scenes, match nothing. */
  ignore?: readonly BodyId[];
  /** The height of the sight line at its two ends, of which a ray's second is at its range. Without it, walls block whatever their heights. */
  elevation?: { eye: number; target: number };
}

/** A filter, and how far a query reaches. */
export interface Reach extends Filter {
  /** In world units. Default unlimited. */
  range?: number;
}

/** A viewer or a light. */
export interface View extends Reach {
  /** Outside the scene's bounds, it sees nothing. */
  origin: Point;
  /** The middle of the cone. An angle in radians, or a direction of any length but zero. Default 0. */
  facing?: Point | number;
  /** The cone's whole opening, in radians. Default: a full turn. */
  fov?: number;
  /** How far chords may fall inside the range's arc, as a share of the range. Default 0.001. */
  arcTolerance?: number;
  /** How far sight goes into the solid that it meets, in world units. Default 0. */
  penetration?: number;
  /** Sight ends at this box, such as the camera's. */
  clip?: Bounds;
  /** Thin walls through the origin block as they would if it stood a hair in this direction. With none, they do not. */
  side?: Point;
}

/** What `Scene.visible` gives. A copy of one is only its numbers, and cannot stand for a polygon. */
export interface Outline {
  /** By rising angle about the origin. */
  vertices: Point[];
  area: number;
}

/** `0xRRGGBB`, or red, green, blue and alpha with 1 for full. Alpha is 1 by default. */
export type Color = number | readonly [red: number, green: number, blue: number, alpha?: number];

/** A light for `Triangles.appendLights`. */
export interface Lamp extends View {
  /** Of the glowing disc, in world units. Default 0, which gives hard shadows. */
  radius?: number;
  /** Default white. */
  color?: Color;
}

/** What `seenFraction` measures: a disc, a segment, a box or a ring of points. */
export type Target = Circle | Segment | Bounds | readonly Point[];

/** A wall as it stands in the world. */
export interface PlacedWall extends Segment {
  body: BodyId;
  part: number;
  /** Which of the body's `walls`. 0 for a tile map. */
  wall: number;
  oneWay: boolean;
}

/** A light so far off that its rays are parallel. */
export interface Sun extends Omit<Filter, "elevation"> {
  /** From the ground to the sun. Any length but zero. */
  toward: Point;
  /** How far a ray toward the sun rises in each world unit. Default 1. */
  slope?: number;
  /** Of the ground that is lit. Default 0. */
  height?: number;
}

/** Where a ray meets a wall, or the top or the bottom of a solid. For those two, `normal` and `wall` are zero. */
export interface Hit {
  /** A rounding step in front of the wall, or on it if it is the outside of a solid. */
  point: Point;
  /** Of unit length, facing the ray. */
  normal: Point;
  distance: number;
  body: BodyId;
  /** The solid cell, if the body is a tile map. */
  cell: Cell | null;
  /** Which part of a compound body. */
  part: number;
  /** Which of the body's `walls`. 0 for a tile map. */
  wall: number;
  /** Of the ray, or 0 if it has no elevation. */
  height: number;
}

/** What made an edge of a polygon, or stopped a ray. */
export interface Edge {
  kind: "wall" | "shadow" | "range" | "coneSide" | "bounds" | "clip";
  /** Null unless it is a wall. */
  body: BodyId | null;
  part: number;
  wall: number;
}

/** One ray of a fan, or of vertex rays. */
export interface RaySample {
  /** Of unit length. */
  direction: Point;
  /** Where it ended. */
  point: Point;
  distance: number;
  stoppedBy: Edge;
}
