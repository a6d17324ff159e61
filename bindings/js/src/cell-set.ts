import { api, check, slot, u32, u8, workspace } from "./engine.js";
import { wrongType } from "./errors.js";
import { CELL_RUN, TEXTURE_WINDOW } from "./layout.js";
import { LitFaces } from "./lit-faces.js";
import { loadWith, OnGrid, requireBytes, ruleNumber } from "./on-grid.js";
import { asPolygon } from "./outline.js";
import { VisibilityPolygon } from "./polygon.js";
import { resultBytes, resultFlag, resultList } from "./read.js";
import { VisibleRegion } from "./region.js";
import { Scene } from "./scene.js";
import { spellings } from "./spelling.js";
import { Spread } from "./spread.js";
import { team, writeTeam } from "./team.js";
import type { Bounds, Cell, CellRule, CellRun, Circle, Grid, Outline, TextureWindow, View } from "./types.js";
import { items, requireObject, whole, writeBounds, writeCell, writeCircle, writeGrid } from "./write.js";

type Shape = VisibilityPolygon | VisibleRegion | LitFaces | Spread | Circle | Bounds | CellRun;

const SHAPES = "a Scene, VisibilityPolygon, VisibleRegion, LitFaces, Spread, circle, box or run";

/** @internal */
export function addressOfCells(cells: CellSet): number {
  if (!(cells instanceof CellSet)) throw wrongType("cells", "a CellSet", cells);
  return cells.address;
}

function writeWindow(at: number, window: TextureWindow): number {
  requireObject(window, "window");
  spellings.window.check(window);
  const signed = (value: number, name: string): number => (value < 0 ? -whole(-value, name) : whole(value, name));
  u32[(at + TEXTURE_WINDOW.first) >> 2] = signed(window.first?.x ?? 0, "first.x");
  u32[((at + TEXTURE_WINDOW.first) >> 2) + 1] = signed(window.first?.y ?? 0, "first.y");
  u32[(at + TEXTURE_WINDOW.columns) >> 2] = whole(window.columns, "columns");
  u32[(at + TEXTURE_WINDOW.rows) >> 2] = whole(window.rows, "rows");
  u32[(at + TEXTURE_WINDOW.cellsPerTexel) >> 2] = whole(window.cellsPerTexel ?? 1, "cellsPerTexel");
  return at;
}

/**
 * A set of the cells of one grid. Its time and memory follow its outline, not its area, so the grid may be as fine as a
 * map's pixels. A call that throws leaves it as it was.
 */
export class CellSet extends OnGrid {
  /** An empty set on a grid, or a copy of another set. */
  constructor(from: Grid | CellSet) {
    super(
      from instanceof CellSet ? from.grid : from,
      (result) =>
        from instanceof CellSet
          ? api.sl_cells_clone(from.address, result)
          : api.sl_cells_create(writeGrid(slot.first, from), result),
      "sl_cells_destroy",
    );
  }

  /** Adds all that any of the views sees. The rule is `"center"` by default. */
  add(scene: Scene, views: readonly View[], rule?: CellRule): this;
  /** Adds a shape. The rule is `"center"` by default, but `"anyOverlap"` for lit faces, which are thin. */
  add(shape: Shape | Outline, rule?: CellRule): this;
  add(from: Scene | Shape | Outline, second?: readonly View[] | CellRule, third: CellRule = "center"): this {
    if (from instanceof Scene) {
      writeTeam(from, second as readonly View[]);
      check(api.sl_cells_add_views(this.address, from.address, team.address, team.count, ruleNumber(third), 0));
    } else {
      const rule = (second as CellRule | undefined) ?? (from instanceof LitFaces ? "anyOverlap" : "center");
      check(this.#addShape(asPolygon<Shape>(from), ruleNumber(rule)));
    }
    return this;
  }

  /** Takes a set on the same grid, as `intersect` and `subtract` do. */
  unite(other: CellSet): this {
    check(api.sl_cells_unite(this.address, addressOfCells(other)));
    return this;
  }

  intersect(other: CellSet): this {
    check(api.sl_cells_intersect(this.address, addressOfCells(other)));
    return this;
  }

  subtract(other: CellSet): this {
    check(api.sl_cells_subtract(this.address, addressOfCells(other)));
    return this;
  }

  clear(): this {
    check(api.sl_cells_clear(this.address));
    return this;
  }

  equals(other: CellSet): boolean {
    return resultFlag(api.sl_cells_equal(this.address, addressOfCells(other), slot.result));
  }

  /** False outside the grid, and for the null that `cellAt` gives there. */
  contains(cell: Cell | null): boolean {
    return cell !== null && resultFlag(api.sl_cells_contains(this.address, writeCell(slot.first, cell), slot.result));
  }

  get count(): number {
    check(api.sl_cells_count(this.address, slot.result));
    return u32[slot.result >> 2];
  }

  /** The set row after row, and from left to right. */
  runs(): CellRun[] {
    return resultList(api.sl_cells_runs(workspace, this.address, slot.result, slot.count), CELL_RUN.size, (at) => ({
      first: { x: u32[at >> 2], y: u32[(at >> 2) + 1] },
      count: u32[(at + CELL_RUN.count) >> 2],
    }));
  }

  /** For each texel, row after row, the share of its cells that are in the set, from 0 to 255. It fills `into` if given. */
  texture(window: TextureWindow, into?: Uint8Array): Uint8Array {
    const given = writeWindow(slot.first, window);
    const size = Math.max(window.columns, 0) * Math.max(window.rows, 0);
    if (into !== undefined) requireBytes(into, size, "texels");
    const first = items.reserve(size);
    check(api.sl_cells_write_texture(this.address, given, first, size, window.columns));
    const texels = into ?? new Uint8Array(size);
    texels.set(u8.subarray(first, first + size));
    return texels;
  }

  /** Bytes that every later release can load into a set on the same grid. */
  save(): Uint8Array {
    return resultBytes(api.sl_cells_save(workspace, this.address, slot.result, slot.count));
  }

  load(bytes: Uint8Array): this {
    loadWith(api.sl_cells_load, this.address, bytes);
    return this;
  }

  #addShape(shape: Shape, rule: number): number {
    const { address } = this;
    if (shape instanceof VisibilityPolygon) return api.sl_cells_add_polygon(address, shape.address, rule);
    if (shape instanceof VisibleRegion) return api.sl_cells_add_region(address, shape.address, rule);
    if (shape instanceof LitFaces) return api.sl_cells_add_faces(address, shape.address, rule);
    if (shape instanceof Spread) return api.sl_cells_add_spread(address, shape.address, rule);
    requireObject(shape, "shape", SHAPES);
    if ("radius" in shape) return api.sl_cells_add_circle(address, writeCircle(slot.first, shape), rule);
    if ("length" in shape) return api.sl_cells_add_box(address, writeBounds(slot.first, shape, "box"), rule);
    if (!("first" in shape)) throw wrongType("shape", SHAPES, shape);
    u32[(slot.first + CELL_RUN.count) >> 2] = whole(shape.count, "count");
    return api.sl_cells_add_run(address, writeCell(slot.first, shape.first));
  }
}
