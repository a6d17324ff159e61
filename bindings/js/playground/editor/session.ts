import { type CellSet, type Scene, toPath2D, type View, VisibleRegion } from "sightline";
import { ASIDE } from "../geometry.js";
import { type EditorMap, fogOver, type Viewer } from "./map.js";
import { OPAQUE, sceneOf, type Wall } from "./walls.js";

const MOST_UNDOS = 200;

/** The map that is open: its scene, what its viewer has explored, and the edits that can be undone. */
export class Session {
  /** Whether anything has changed since this was last cleared. */
  isUnsaved = false;
  #map!: EditorMap;
  #scene: Scene | undefined;
  #explored: CellSet | undefined;
  readonly #seen = new VisibleRegion();
  #paths: { lit: Path2D; explored: Path2D } | undefined;
  readonly #past: EditorMap[] = [];
  #future: EditorMap[] = [];

  constructor(map: EditorMap) {
    this.open(map);
  }

  /** Without its fog. */
  get map(): EditorMap {
    return this.#map;
  }

  get scene(): Scene {
    return (this.#scene ??= sceneOf(this.#map.bounds, this.#map.walls));
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  snapshot(): EditorMap {
    this.look();
    return { ...this.#map, fog: this.#explored?.save() };
  }

  /** Takes another map, with no step to undo. */
  open({ fog, ...map }: EditorMap): void {
    this.#map = map;
    this.#explored?.dispose();
    this.#explored = fogOver(map.bounds);
    if (fog) this.#explored.load(fog);
    this.setWalls(map.walls);
  }

  /** The same as one step that can be undone. */
  replace(map: EditorMap): void {
    if (this.#past.push(this.snapshot()) > MOST_UNDOS) this.#past.shift();
    this.#future = [];
    this.open(map);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  /** For what is play and no edit, as opening a door is. */
  setWalls(walls: readonly Wall[]): void {
    this.#scene?.dispose();
    this.#scene = undefined;
    this.#change({ walls });
  }

  setViewer(changes: Partial<Viewer>): void {
    this.#change({ viewer: { ...this.#map.viewer, ...changes } });
  }

  /** The floor that the viewer sees, and all that it has seen. */
  look(): { lit: Path2D; explored: Path2D } {
    if (this.#paths) return this.#paths;
    const { origin, angle, range, cone, eye } = this.#map.viewer;
    const elevation = { eye, target: 0 };
    const view: View = {
      origin,
      facing: angle,
      range,
      fov: (cone / 180) * Math.PI,
      elevation,
      mask: OPAQUE,
      side: ASIDE,
    };
    const explored = (this.#explored ??= fogOver(this.#map.bounds)).add(this.#seen.build(this.scene, view));
    return (this.#paths = { lit: toPath2D(this.#seen), explored: toPath2D(explored) });
  }

  #change(changes: Partial<EditorMap>): void {
    this.#map = { ...this.#map, ...changes };
    this.#paths = undefined;
    this.isUnsaved = true;
  }

  #travel(from: EditorMap[], to: EditorMap[]): void {
    const map = from.pop();
    if (!map) return;
    to.push(this.snapshot());
    this.open(map);
  }
}
