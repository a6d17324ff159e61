export { fromFoundry } from "./vtt/foundry.js";
export type * from "./vtt/types.js";
export { fromUvtt } from "./vtt/uvtt.js";
