import { addressOfCells, CellSet } from "./cell-set.js";
import { api, check, slot, u32, u8, workspace } from "./engine.js";
import { wrongType } from "./errors.js";
import { LitFaces } from "./lit-faces.js";
import { loadWith, OnGrid, requireBytes, ruleNumber } from "./on-grid.js";
import { asPolygon } from "./outline.js";
import { VisibilityPolygon } from "./polygon.js";
import { resultBytes } from "./read.js";
import { VisibleRegion } from "./region.js";
import { Scene } from "./scene.js";
import { team, writeTeam } from "./team.js";
import type { Cell, CellRule, Grid, Outline, View } from "./types.js";
import { whole, writeCell, writeGrid } from "./write.js";

type Seen = VisibilityPolygon | Outline | VisibleRegion | LitFaces | CellSet;

/** What is known of a cell. The values are brightnesses, so the cells can be uploaded as a texture. */
export const Fog = Object.freeze({ unseen: 0, explored: 128, visible: 255 } as const);

/** Fog of war for any number of viewers. Each frame, call `beginFrame` and then `reveal` what they see. */
export class FogOfWar extends OnGrid {
  readonly #first: number;
  #view: Uint8Array = new Uint8Array(0);

  constructor(grid: Grid, rule: CellRule = "center") {
    super(grid, (result) => api.sl_fog_create(writeGrid(slot.first, grid), ruleNumber(rule), result), "sl_fog_destroy");
    check(api.sl_fog_cells(this.address, slot.result, slot.count));
    this.#first = u32[slot.result >> 2];
  }

  /** Turns what is visible into explored. */
  beginFrame(): void {
    check(api.sl_fog_begin_frame(this.address));
  }

  /** Makes visible all that any of the views sees. This is the quickest way for a team. */
  reveal(scene: Scene, views: readonly View[]): void;
  reveal(seen: Seen): void;
  reveal(given: Scene | Seen, views?: readonly View[]): void {
    const seen = asPolygon(given);
    if (seen instanceof VisibilityPolygon) check(api.sl_fog_reveal_polygon(this.address, seen.address));
    else if (seen instanceof VisibleRegion) check(api.sl_fog_reveal_region(this.address, seen.address));
    else if (seen instanceof LitFaces) check(api.sl_fog_reveal_faces(this.address, seen.address));
    else if (seen instanceof CellSet) check(api.sl_fog_reveal_cells(this.address, seen.address));
    else if (seen instanceof Scene && views !== undefined) {
      writeTeam(seen, views);
      check(api.sl_fog_reveal_views(this.address, seen.address, team.address, team.count, 0));
    } else throw wrongType("seen", "a VisibilityPolygon, VisibleRegion, LitFaces, CellSet, or a Scene and views", seen);
  }

  /** Makes unseen cells explored, as when the player reads a map. */
  explore(cells: Cell | CellSet): void {
    if (cells instanceof CellSet) check(api.sl_fog_explore_cells(this.address, cells.address));
    else check(api.sl_fog_explore(this.address, writeCell(slot.first, cells)));
  }

  /** Makes cells unseen, visible ones too. */
  forget(cells: CellSet): void {
    check(api.sl_fog_forget_cells(this.address, addressOfCells(cells)));
  }

  /** A copy of the visible cells. Pass a set to have it filled. */
  visible(into: CellSet = new CellSet(this.grid)): CellSet {
    check(api.sl_fog_get_visible(this.address, addressOfCells(into)));
    return into;
  }

  /** The same for the cells that are not unseen, so the visible ones too. */
  explored(into: CellSet = new CellSet(this.grid)): CellSet {
    check(api.sl_fog_get_explored(this.address, addressOfCells(into)));
    return into;
  }

  /** One of the values of `Fog`. Cells outside the grid are unseen, and so is the null that `cellAt` gives there. */
  at(cell: Cell | null): number {
    this.requireLive();
    if (cell === null) return Fog.unseen;
    const x = whole(cell.x, "cell.x");
    const y = whole(cell.y, "cell.y");
    return x >= 0 && x < this.columns && y >= 0 && y < this.rows ? u8[this.#first + y * this.columns + x] : Fog.unseen;
  }

  /** A copy of the cells, row after row. Pass an array to have it filled, and make no garbage. */
  cells(into: Uint8Array = new Uint8Array(this.columns * this.rows)): Uint8Array {
    this.requireLive();
    const count = this.columns * this.rows;
    requireBytes(into, count, "cells");
    // A view has no length once the memory has grown.
    if (this.#view.length === 0) this.#view = u8.subarray(this.#first, this.#first + count);
    into.set(this.#view);
    return into;
  }

  /** Bytes that every later release can load into a fog on the same grid. */
  save(): Uint8Array {
    return resultBytes(api.sl_fog_save(workspace, this.address, slot.result, slot.count));
  }

  load(bytes: Uint8Array): void {
    loadWith(api.sl_fog_load, this.address, bytes);
  }
}
