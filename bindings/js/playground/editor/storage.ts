import { type EditorMap, readMap, writeMap } from "./map.js";

const keyOf = (slot: number): string => (slot === 0 ? "sightline.map" : `sightline.map.${String(slot)}`);

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The browser's copy of the map. A save that cannot be read is left as it is, and new work goes in the slot after it. */
export class MapStorage {
  /** The first save that could not be read. */
  damaged: { text: string; cause: string } | undefined;
  #slot = 0;

  /** This and `save` throw if the browser gives the page no storage. */
  load(): EditorMap | undefined {
    this.damaged = undefined;
    for (this.#slot = 0; ; this.#slot++) {
      const text = localStorage.getItem(keyOf(this.#slot));
      if (text === null) return undefined;
      try {
        return readMap(JSON.parse(text));
      } catch (error) {
        this.damaged ??= { text, cause: causeOf(error) };
      }
    }
  }

  save(map: EditorMap): void {
    localStorage.setItem(keyOf(this.#slot), writeMap(map));
  }

  /** Drops the first damaged save, and moves the others up. */
  discardDamaged(): void {
    for (let slot = 0; slot <= this.#slot; slot++) {
      const next = localStorage.getItem(keyOf(slot + 1));
      if (next === null) localStorage.removeItem(keyOf(slot));
      else localStorage.setItem(keyOf(slot), next);
    }
    this.load();
  }

  /** Calls `act` when another tab has saved. */
  onChange(act: () => void): void {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(keyOf(0))) act();
    });
  }
}
