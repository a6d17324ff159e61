/** What a refused call throws. The scene stays as it was. */
export class SightlineError extends Error {
  override readonly name = "SightlineError";
  /** The cause's name, such as `"invalid_body"` or `"not_finite"`. */
  readonly code: string;

  constructor(code: string, cause: string) {
    super(`${code}: ${cause}`);
    this.code = code;
  }
}

/** The error for an argument that is not the kind of value it should be. */
export function wrongType(name: string, expected: string, found: unknown): TypeError {
  const kind = found === null ? "null" : Array.isArray(found) ? "an array" : typeof found;
  return new TypeError(`${name} must be ${expected}, but is ${typeof found === "number" ? String(found) : kind}`);
}
