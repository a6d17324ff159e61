import type { BodyId, Bounds, Lamp, Point, Scene, Segment, View } from "../index.js";

export type Sense = "sight" | "light" | "sound" | "move";

/** How a wall treats one sense, in the terms of `BodyOptions`. */
export interface Block {
  terrain: boolean;
  blocksAt?: { least?: number; most?: number };
}

export interface Wall extends Segment {
  /** The file's own, or empty. */
  id: string;
  /** A sense that passes the wall is left out. */
  blocks: Partial<Record<Sense, Block>>;
  oneWay: boolean;
  heights?: { bottom: number; top: number };
  /** One for each way in which it treats some sense. The wall is the user data of each. */
  bodies: BodyId[];
}

export interface Door extends Wall {
  /** Set this to open or to shut the door in the scene. */
  open: boolean;
  locked: boolean;
  secret: boolean;
}

/** A view with the mask for light. Its range is that of its dim light. */
export interface Light extends Lamp {
  range: number;
  /** The range of its bright light. */
  bright: number;
  /** `0xRRGGBB`. */
  color: number;
}

export interface TabletopMap {
  /** Optimized, and in the file's own coordinates, with y down. */
  scene: Scene;
  /** A query must have one of these as its mask. With none, it is blocked by all that blocks any sense. */
  masks: Readonly<Record<Sense, number>>;
  /** The doors too. */
  walls: Wall[];
  doors: Door[];
  lights: Light[];
  /** Where the map's picture lies. */
  picture: Bounds;
  /** The size of a square or a hex, in the scene's coordinates. */
  gridSize: number;
  /** The same in the game's units, such as feet, which are those of the walls' heights. */
  gridDistance: number;
  /** The storeys of a Foundry scene, and the id of the one that was read. */
  levels: { id: string; name: string }[];
  level: string | null;
  /** What the file holds and the scene does not honour. */
  notes: string[];
  /** The view of a token. In a Foundry scene, sight from inside the picture ends at its edge. */
  sightFrom(origin: Point): View;
}
