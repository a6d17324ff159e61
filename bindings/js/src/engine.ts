// The one instance of the WebAssembly module, and its memory.

import type { Api } from "./api.js";
import { SightlineError } from "./errors.js";
import { LARGEST, STATUS } from "./layout.js";

/** The module, gzipped and in base 64. The build puts it here, so no server or bundler has a second file to find. */
declare const PACKED_MODULE: string;

/** @internal */
export let api: Api;

// Views of the memory. They are replaced when it grows, so read them again after every call.
export let f64: Float64Array;
export let f32: Float32Array;
export let u32: Uint32Array;
export let u8: Uint8Array;

/** The addresses through which every call passes its structs. */
export const slot = { first: 0, second: 0, options: 0, view: 0, id: 0, result: 0, count: 0 };
export let workspace = 0;

let loading: Promise<void> | undefined;

/** Loads the engine. Wait for it once, before anything else. Further calls cost nothing. */
export function init(): Promise<void> {
  return (loading ??= load());
}

async function load(): Promise<void> {
  const packed = Uint8Array.from(atob(PACKED_MODULE), (character) => character.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { instance } = await WebAssembly.instantiate(await new Response(unpacked).arrayBuffer(), {
    env: { emscripten_notify_memory_growth: growAhead },
    wasi_snapshot_preview1: { proc_exit: abort },
  });
  api = instance.exports as unknown as Api;
  viewMemory();
  api._initialize();
  for (const name of Object.keys(slot) as (keyof typeof slot)[]) slot[name] = allocate(LARGEST);
  check(api.sl_workspace_create(slot.result));
  workspace = u32[slot.result >> 2];
}

const PAGE = 1 << 16;
const MOST_PAGES = 1 << 15;

/** The engine asks for a page or two at a time, and each request may cost a garbage collection. So it gets more. */
function growAhead(): void {
  const pages = api.memory.buffer.byteLength / PAGE;
  try {
    api.memory.grow(Math.min(pages >> 1, MOST_PAGES - pages));
  } catch {
    // The engine has what it asked for.
  }
  viewMemory();
}

function viewMemory(): void {
  const { buffer } = api.memory;
  f64 = new Float64Array(buffer);
  f32 = new Float32Array(buffer);
  u32 = new Uint32Array(buffer);
  u8 = new Uint8Array(buffer);
}

function abort(): never {
  throw new SightlineError("aborted", "the engine stopped on a fault of its own");
}

export function requireEngine(): void {
  if (workspace === 0) throw new SightlineError("not_initialized", "call `await init()` first");
}

function textAt(address: number): string {
  return String.fromCharCode(...u8.subarray(address, u8.indexOf(0, address)));
}

/** Throws unless a status is ok. A viewer outside the bounds is no mistake: its result is empty, and it sees nothing. */
export function check(status: number): void {
  if (status !== 0 && status !== STATUS.OUTSIDE_BOUNDS)
    throw new SightlineError(textAt(api.sl_status_name(status)), textAt(api.sl_status_message(status)));
}

function allocate(bytes: number): number {
  const address = bytes < 2 ** 31 ? api.malloc(bytes) : 0;
  if (address === 0) check(STATUS.OUT_OF_MEMORY);
  return address;
}

/** A block of the engine's memory for an array of any length. It grows, and is kept for the next call. */
export class Scratch {
  #address = 0;
  #bytes = 0;

  /** The address of at least so many bytes. What they held is lost. */
  reserve(bytes: number): number {
    if (bytes > this.#bytes) {
      const address = allocate(bytes);
      api.free(this.#address);
      this.#address = address;
      this.#bytes = bytes;
    }
    return this.#address;
  }
}
