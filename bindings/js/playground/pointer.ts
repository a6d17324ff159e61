import type { Demo, Drag } from "./demo.js";
import type { Stage } from "./stage.js";

/** In CSS pixels. */
const REACH = { mouse: 12, finger: 22 };

/** Turns the canvas's events into drags. Whatever interrupts one cancels it. */
export class Pointer {
  /** There is no drag while a finger may yet be a tap or a swipe. */
  #pressed: { id: number; drag: Drag | undefined } | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly current: () => Demo,
  ) {
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", this.#press.bind(this));
    canvas.addEventListener("pointermove", this.#move.bind(this));
    canvas.addEventListener("pointerup", this.#release.bind(this));
    const cancel = this.cancel.bind(this);
    canvas.addEventListener("pointercancel", cancel);
    canvas.addEventListener("lostpointercapture", cancel);
    addEventListener("blur", cancel);
    addEventListener("pagehide", cancel);
    addEventListener("pointerdown", ({ isPrimary }) => {
      if (!isPrimary) cancel();
    });
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape") cancel();
    });
    // A finger that holds something does not scroll the page.
    for (const type of ["touchstart", "touchmove"]) {
      canvas.addEventListener(type, (event) => {
        if (this.#pressed?.drag && event.cancelable) event.preventDefault();
      });
    }
  }

  cancel(): void {
    const drag = this.#pressed?.drag;
    this.#pressed = undefined;
    drag?.cancel?.();
  }

  #press(event: PointerEvent): void {
    this.cancel();
    if (!event.isPrimary || event.button !== 0) return;
    const { canvas, pixel } = this.stage;
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
    const isFinger = event.pointerType === "touch";
    const point = this.stage.pointOf(event);
    const held = this.current().grab(point, { pixel, reach: pixel * (isFinger ? REACH.finger : REACH.mouse) });
    this.#pressed = { id: event.pointerId, drag: held ?? (isFinger ? undefined : this.current().summon(point)) };
  }

  #move(event: PointerEvent): void {
    if (this.#pressed?.id === event.pointerId) this.#pressed.drag?.move(this.stage.pointOf(event));
    else if (event.pointerType === "mouse") this.current().hover?.(this.stage.pointOf(event));
  }

  #release(event: PointerEvent): void {
    if (this.#pressed?.id !== event.pointerId) return;
    const drag = this.#pressed.drag ?? this.current().summon(this.stage.pointOf(event));
    this.#pressed = undefined;
    drag.end?.();
  }
}
