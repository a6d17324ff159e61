import type { Point } from "../types.js";

/** What the mirror reads of a `Matter.Body`. */
export interface MatterBody {
  readonly position: Point;
  readonly angle: number;
  /** Every body has them, though Phaser's types say that it may not. */
  readonly vertices?: readonly Point[] | undefined;
  readonly parts: readonly MatterBody[];
  readonly isStatic: boolean;
  readonly isSensor: boolean;
  readonly isSleeping?: boolean;
  readonly positionImpulse?: Point;
  readonly collisionFilter: { readonly category?: number | undefined };
}

/** What the mirror reads of a `Matter.Composite`, such as `engine.world`. */
export interface MatterComposite<Body extends MatterBody = MatterBody> {
  readonly bodies: readonly Body[];
  readonly composites: readonly MatterComposite<Body>[];
}

/** Phaser's `matter.world.localWorld` is a composite too, but its type shows only this. */
export interface PhaserWorld {
  readonly gravity: unknown;
  readonly bounds: unknown;
}
