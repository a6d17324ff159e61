import { SightlineError } from "../index.js";

const LARGEST = 5e14;

function describe(value: unknown): string {
  if (value === undefined || value === null) return "nothing";
  if (typeof value === "object") return Array.isArray(value) ? "a list" : "an object";
  return typeof value === "number" || typeof value === "boolean" ? String(value) : `a ${typeof value}`;
}

/** A value in parsed JSON that knows its path, so that a wrong one is refused by name. */
export class Field {
  constructor(
    readonly value: unknown,
    readonly path = "",
  ) {}

  get isAbsent(): boolean {
    return this.value === undefined || this.value === null;
  }

  get isObject(): boolean {
    return typeof this.value === "object" && this.value !== null && !Array.isArray(this.value);
  }

  /** A member, in any letter case. It is absent if this is. */
  get(name: string): Field {
    if (!this.isAbsent && !this.isObject) this.expect("an object");
    const members = (this.value ?? {}) as Record<string, unknown>;
    const key = name in members ? name : Object.keys(members).find((own) => own.toLowerCase() === name.toLowerCase());
    return new Field(key && members[key], this.path ? `${this.path}.${name}` : name);
  }

  or(other: Field): Field {
    return this.isAbsent && !other.isAbsent ? other : this;
  }

  /** None if it is absent. */
  items(): Field[] {
    if (this.isAbsent) return [];
    if (!Array.isArray(this.value)) this.expect("a list");
    return this.value.map((item, i) => new Field(item, `${this.path}[${String(i)}]`));
  }

  /** Settings that have been through a web form are often numbers in quotes, so those count too. */
  number(fallback?: number): number {
    if (this.isAbsent && fallback !== undefined) return fallback;
    const value = typeof this.value === "string" && this.value.trim() ? Number(this.value) : this.value;
    if (typeof value !== "number" || Number.isNaN(value)) this.expect("a number");
    return Math.abs(value) <= LARGEST ? value : this.expect("a number within 5e14");
  }

  positive(fallback?: number): number {
    const value = this.number(fallback);
    return value > 0 ? value : this.expect("a number above 0");
  }

  /** The first of `codes` is the default. */
  code(...codes: number[]): number {
    const value = this.number(codes[0]);
    return codes.includes(value) ? value : this.expect(`one of ${codes.join(", ")}`);
  }

  boolean(fallback: boolean): boolean {
    if (this.isAbsent) return fallback;
    return typeof this.value === "boolean" ? this.value : this.expect("true or false");
  }

  /** Empty if it is absent. */
  string(): string {
    if (this.isAbsent) return "";
    return typeof this.value === "string" ? this.value : this.expect("a string");
  }

  expect(what: string): never {
    this.fail(`${this.path || "the file"} must be ${what}, but is ${describe(this.value)}`);
  }

  fail(cause: string): never {
    throw new SightlineError("invalid_map", cause);
  }
}
