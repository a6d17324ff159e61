import { check, slot, u32 } from "./engine.js";
import { STATUS } from "./layout.js";
import type { BodyId } from "./types.js";
import { writeId } from "./write.js";

/** JavaScript's side of a scene's bodies: one id object for each, and its user's value. */
export class BodyTable {
  #ids: (BodyId | undefined)[] = [];
  #users: unknown[] = [];

  copy(): BodyTable {
    const table = new BodyTable();
    table.#ids = this.#ids.slice();
    table.#users = this.#users.slice();
    return table;
  }

  /** Takes in the id that a call which added a body wrote to `slot.id`. */
  add(status: number, user: unknown): BodyId {
    check(status);
    const id = Object.freeze({ index: u32[slot.id >> 2], generation: u32[(slot.id >> 2) + 1] });
    this.#ids[id.index] = id;
    this.#users[id.index] = user;
    return id;
  }

  remove(id: BodyId): void {
    this.#ids[id.index] = undefined;
    this.#users[id.index] = undefined;
  }

  has(id: BodyId | null | undefined): boolean {
    return !!id && this.#ids[id.index] === id;
  }

  all(): BodyId[] {
    return this.#ids.filter((id) => id !== undefined);
  }

  /** Writes an id to `slot.id`. It refuses those of other scenes too, which the engine cannot tell from its own. */
  write(id: BodyId): number {
    writeId(slot.id, id, "id");
    if (!this.has(id)) check(STATUS.INVALID_BODY);
    return slot.id;
  }

  /** Null for the null id. A polygon may name a body that has since been removed, which gets a new, stale object. */
  read(at: number): BodyId | null {
    const index = u32[at >> 2];
    const generation = u32[(at >> 2) + 1];
    if (generation === 0) return null;
    const id = this.#ids[index];
    return id?.generation === generation ? id : { index, generation };
  }

  user(id: BodyId): unknown {
    this.write(id);
    return this.#users[id.index];
  }

  setUser(id: BodyId, user: unknown): void {
    this.write(id);
    this.#users[id.index] = user;
  }
}
