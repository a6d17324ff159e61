export function find<Kind extends Element>(
  kind: new () => Kind,
  selector: string,
  within: ParentNode = document,
): Kind {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/** A scene's form, whose fields are known by name. */
export class Controls {
  constructor(readonly form: HTMLFormElement) {
    form.oninput = this.#showSliders.bind(this);
    this.#showSliders();
  }

  number(name: string): number {
    return find(HTMLInputElement, `[name=${name}]`, this.form).valueAsNumber;
  }

  set(name: string, value: number): void {
    find(HTMLInputElement, `[name=${name}]`, this.form).valueAsNumber = value;
    this.#showSliders();
  }

  choice(name: string): string {
    return find(HTMLInputElement, `[name=${name}]:checked`, this.form).value;
  }

  show(name: string, text: string): void {
    find(HTMLOutputElement, `[name=${name}]`, this.form).value = text;
  }

  enable(name: string, isEnabled: boolean): void {
    find(HTMLButtonElement, `[name=${name}]`, this.form).disabled = !isEnabled;
  }

  /** It takes the place of any earlier listener, so a screen can be made anew. */
  on(event: "click" | "change", name: string, act: () => void): void {
    for (const field of this.form.querySelectorAll<HTMLElement>(`[name=${name}]`)) field[`on${event}`] = act;
  }

  #showSliders(): void {
    for (const output of this.form.querySelectorAll("[type=range] + output")) {
      output.textContent = (output.previousElementSibling as HTMLInputElement).value;
    }
  }
}
