import { Fog, FogOfWar, type VisibleRegion } from "sightline";
import { height, type Pen, width } from "../demo.js";
import { newLayer } from "../draw.js";

const CELL = 3;
const grid = { columns: width / CELL, rows: height / CELL, cellSize: CELL };
const EXPLORED = [52, 60, 96, 255];

/** The ground that has been seen so far, as a picture with one pixel for each cell. */
export class FogLayer {
  #fog = new FogOfWar(grid);
  readonly #cells = new Uint8Array(grid.columns * grid.rows);
  readonly #layer = newLayer(grid.columns, grid.rows);
  #pixels = new ImageData(grid.columns, grid.rows);

  forget(): void {
    this.#fog.dispose();
    this.#fog = new FogOfWar(grid);
    this.#pixels = new ImageData(grid.columns, grid.rows);
  }

  reveal(region: VisibleRegion): void {
    this.#fog.beginFrame();
    this.#fog.reveal(region);
    this.#fog.cells(this.#cells).forEach((cell, i) => {
      if (cell === Fog.visible) this.#pixels.data.set(EXPLORED, 4 * i);
    });
    this.#layer.putImageData(this.#pixels, 0, 0);
  }

  draw(pen: Pen): void {
    pen.drawImage(this.#layer.canvas, 0, 0, width, height);
  }
}
