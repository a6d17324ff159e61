import type { Api } from "./api.js";
import { api, check, requireEngine, slot, u32 } from "./engine.js";
import { SightlineError } from "./errors.js";

/** @internal */
export type Destroy = Extract<keyof Api, `${string}_destroy`>;

interface Owned {
  address: number;
  destroy: Destroy;
}

const forgotten = new FinalizationRegistry<Owned>(({ address, destroy }) => {
  api[destroy](address);
});

/** An object that owns memory in the engine. */
export abstract class Handle {
  readonly #owned: Owned;

  /** @internal `create` writes a new handle to the address that it is given, and returns a status. */
  protected constructor(create: (result: number) => number, destroy: Destroy) {
    requireEngine();
    check(create(slot.result));
    this.#owned = { address: u32[slot.result >> 2], destroy };
    forgotten.register(this, this.#owned, this);
  }

  /** Frees the memory now, and not when the garbage collector gets to it. Any later use throws. */
  dispose(): void {
    if (!forgotten.unregister(this)) return;
    api[this.#owned.destroy](this.#owned.address);
    this.#owned.address = 0;
  }

  /** @internal */
  get address(): number {
    this.requireLive();
    return this.#owned.address;
  }

  /** @internal */
  protected requireLive(): void {
    if (this.#owned.address === 0) throw new SightlineError("disposed", "the object was used after its dispose()");
  }
}
