/// <reference types="p5/global" />

declare const Sightline: typeof import("sightline");

interface Window {
  setup: () => Promise<void>;
  draw: () => void;
}
