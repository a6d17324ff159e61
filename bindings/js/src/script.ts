// All of the package, for the build that a classic script element loads as the global `Sightline`.

export * from "./index.js";
export * from "./matter.js";
export * from "./vtt.js";
