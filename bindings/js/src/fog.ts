import { api, check, slot, u32, u8 } from "./engine.js";
import { SightlineError, wrongType } from "./errors.js";
import { Handle } from "./handle.js";
import { STATUS } from "./layout.js";
import { LitFaces } from "./lit-faces.js";
import { VisibilityPolygon } from "./polygon.js";
import { VisibleRegion } from "./region.js";
import type { Cell, Grid, Point } from "./types.js";
import { choice, whole, writeCell, writeGrid, writePoint } from "./write.js";

/** What is known of a cell. The values are brightnesses, so the cells can be uploaded as a texture. */
export const Fog = Object.freeze({ unseen: 0, explored: 128, visible: 255 } as const);

/** Fog of war for any number of viewers. Each frame, call `beginFrame` and then `reveal` what each viewer sees. */
export class FogOfWar extends Handle {
  readonly columns: number;
  readonly rows: number;
  readonly #grid: Grid;
  readonly #first: number;
  #view: Uint8Array = new Uint8Array(0);

  /** By the rule `"center"` a cell is seen if its centre is, and by `"anyOverlap"` if any of its area is. */
  constructor(grid: Grid, rule: "center" | "anyOverlap" = "center") {
    super(
      (result) =>
        api.sl_fog_create(writeGrid(slot.first, grid), choice(rule, ["center", "anyOverlap"], "rule"), result),
      "sl_fog_destroy",
    );
    this.columns = grid.columns;
    this.rows = grid.rows;
    const origin = { x: grid.origin?.x ?? 0, y: grid.origin?.y ?? 0 };
    this.#grid = { columns: grid.columns, rows: grid.rows, cellSize: grid.cellSize ?? 1, origin };
    check(api.sl_fog_cells(this.address, slot.result, slot.count));
    this.#first = u32[slot.result >> 2];
  }

  /** Turns what is visible into explored. */
  beginFrame(): void {
    check(api.sl_fog_begin_frame(this.address));
  }

  reveal(seen: VisibilityPolygon | VisibleRegion | LitFaces): void {
    if (seen instanceof VisibilityPolygon) check(api.sl_fog_reveal_polygon(this.address, seen.address));
    else if (seen instanceof VisibleRegion) check(api.sl_fog_reveal_region(this.address, seen.address));
    else if (seen instanceof LitFaces) check(api.sl_fog_reveal_faces(this.address, seen.address));
    else throw wrongType("seen", "a VisibilityPolygon, VisibleRegion or LitFaces", seen);
  }

  /** Makes an unseen cell explored, as when loading a saved game. */
  explore(cell: Cell): void {
    check(api.sl_fog_explore(this.address, writeCell(slot.first, cell)));
  }

  /** The cell that holds a point of the world, or null if that is outside the grid. */
  cellAt(point: Point): Cell | null {
    const status = api.sl_grid_cell_at(
      writeGrid(slot.first, this.#grid),
      writePoint(slot.second, point, "point"),
      slot.result,
    );
    if (status === STATUS.OUTSIDE_GRID) return null;
    check(status);
    return { x: u32[slot.result >> 2], y: u32[(slot.result >> 2) + 1] };
  }

  /** One of the values of `Fog`. Cells outside the grid are unseen. */
  at(cell: Cell): number {
    this.requireLive();
    const x = whole(cell.x, "cell.x");
    const y = whole(cell.y, "cell.y");
    return x >= 0 && x < this.columns && y >= 0 && y < this.rows ? u8[this.#first + y * this.columns + x] : Fog.unseen;
  }

  /** A copy of the cells, row after row. Pass an array to have it filled, and make no garbage. */
  cells(into: Uint8Array = new Uint8Array(this.columns * this.rows)): Uint8Array {
    this.requireLive();
    const count = this.columns * this.rows;
    if (!(into instanceof Uint8Array)) throw wrongType("into", "a Uint8Array", into);
    if (into.length < count)
      throw new SightlineError("wrong_buffer_size", `into needs room for ${String(count)} cells`);
    // A view has no length once the memory has grown.
    if (this.#view.length === 0) this.#view = u8.subarray(this.#first, this.#first + count);
    into.set(this.#view);
    return into;
  }
}
