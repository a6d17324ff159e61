// The offsets of the fields of sightline.h's structs, in bytes, with 32-bit pointers. The C API never moves a field.
// tests/layout.test.js checks every number here against the header.

export const POINT = 16;
export const SEGMENT = 32;
export const ID = 8;

export const OPTIONS = {
  bottom: 8,
  top: 16,
  layers: 24,
  moving: 28,
  oneWay: 29,
  sensor: 30,
  terrain: 31,
  blocksAtLeast: 48,
  blocksAtMost: 56,
} as const;
export const PART = {
  points: 0,
  count: 4,
  shape: 8,
  layers: 12,
  hasLayers: 16,
  sensor: 17,
  oneWay: 18,
  size: 40,
} as const;
export const GRID = { origin: 0, cellSize: 16, columns: 24, rows: 28 } as const;
export const SCENE_INFO = { bodyCount: 32, wallCount: 36 } as const;
export const BODY_INFO = { options: 0, position: 64, rotation: 80, enabled: 96 } as const;
export const FILTER = { eye: 0, target: 8, mask: 16, hasElevation: 20, ignore: 24, ignoreCount: 28 } as const;
export const VIEW = {
  origin: 0,
  facing: 16,
  range: 32,
  fov: 40,
  arcTolerance: 48,
  penetration: 56,
  clip: 64,
  hasClip: 96,
  filter: 104,
  side: 176,
  hasSide: 192,
  size: 200,
} as const;
export const SUN = { toward: 0, slope: 16, height: 24, filter: 32 } as const;
export const HIT = {
  point: 0,
  normal: 16,
  distance: 32,
  body: 40,
  cell: 48,
  part: 56,
  wall: 60,
  hasCell: 64,
  height: 68,
  size: 72,
} as const;
export const PLACED_WALL = { segment: 0, body: 32, part: 40, wall: 44, oneWay: 48, size: 56 } as const;
export const EDGE = { kind: 0, body: 4, part: 12, wall: 16, size: 20 } as const;
export const RAY_SAMPLE = { direction: 0, point: 16, distance: 32, stoppedBy: 40, size: 64 } as const;
export const CELL_RUN = { first: 0, count: 8, size: 12 } as const;
export const TEXTURE_WINDOW = { first: 0, columns: 8, rows: 12, cellsPerTexel: 16 } as const;
export const LIGHT_VERTEX = { position: 0, size: 56 } as const;
export const MESH = { vertices: 0, vertexCount: 4, indices: 8, indexCount: 12 } as const;
export const FLOAT_MESH = MESH;
export const FLOAT_VERTEX = { x: 0, color: 28, size: 32 } as const;

export const STATUS = { OUT_OF_MEMORY: -2, INVALID_BODY: 4, OUTSIDE_BOUNDS: 9, OUTSIDE_GRID: 18 } as const;

/** Room for the largest struct, which is a view. */
export const LARGEST = 200;
