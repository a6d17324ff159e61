// What sets of cells and fog share.

import { api, check, slot, u32, u8 } from "./engine.js";
import { SightlineError, wrongType } from "./errors.js";
import { type Destroy, Handle } from "./handle.js";
import { STATUS } from "./layout.js";
import type { Cell, CellRule, Grid, Point } from "./types.js";
import { choice, items, writeGrid, writePoint } from "./write.js";

export abstract class OnGrid extends Handle {
  readonly grid: Readonly<Required<Grid>>;
  readonly columns: number;
  readonly rows: number;

  /** @internal */
  protected constructor(grid: Grid, create: (result: number) => number, destroy: Destroy) {
    // It has columns and rows too, and would pass for a grid of unit cells.
    if (grid instanceof OnGrid) throw new TypeError("grid must be a grid: write fog.grid or cells.grid");
    super(create, destroy);
    this.columns = grid.columns;
    this.rows = grid.rows;
    const origin = Object.freeze({ x: grid.origin?.x ?? 0, y: grid.origin?.y ?? 0 });
    this.grid = Object.freeze({ columns: grid.columns, rows: grid.rows, cellSize: grid.cellSize ?? 1, origin });
  }

  /** The cell that holds a point of the world, or null if that is outside the grid. */
  cellAt(point: Point): Cell | null {
    const status = api.sl_grid_cell_at(
      writeGrid(slot.first, this.grid),
      writePoint(slot.second, point, "point"),
      slot.result,
    );
    if (status === STATUS.OUTSIDE_GRID) return null;
    check(status);
    return { x: u32[slot.result >> 2], y: u32[(slot.result >> 2) + 1] };
  }
}

const RULES = ["center", "anyOverlap"];

/** @internal */
export function ruleNumber(rule: CellRule): number {
  return choice(rule, RULES, "rule");
}

/** @internal Copies saved bytes into the engine, for one of its `load` calls. */
export function loadWith(
  load: (handle: number, bytes: number, size: number) => number,
  handle: number,
  bytes: Uint8Array,
): void {
  if (!(bytes instanceof Uint8Array)) throw wrongType("bytes", "a Uint8Array", bytes);
  const first = items.reserve(bytes.length);
  u8.set(bytes, first);
  check(load(handle, first, bytes.length));
}

/** @internal */
export function requireBytes(into: Uint8Array, count: number, name: string): void {
  if (!(into instanceof Uint8Array)) throw wrongType("into", "a Uint8Array", into);
  if (into.length < count)
    throw new SightlineError("wrong_buffer_size", `into needs room for ${String(count)} ${name}`);
}
