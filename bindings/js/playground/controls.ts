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
    const showSliders = (): void => {
      for (const output of form.querySelectorAll("[type=range] + output")) {
        output.textContent = (output.previousElementSibling as HTMLInputElement).value;
      }
    };
    form.addEventListener("input", showSliders);
    showSliders();
  }

  number(name: string): number {
    return find(HTMLInputElement, `[name=${name}]`, this.form).valueAsNumber;
  }

  isChecked(name: string): boolean {
    return find(HTMLInputElement, `[name=${name}]`, this.form).checked;
  }

  choice(name: string): string {
    return find(HTMLInputElement, `[name=${name}]:checked`, this.form).value;
  }

  show(name: string, text: string): void {
    find(HTMLOutputElement, `[name=${name}]`, this.form).value = text;
  }

  on(event: "click" | "change", name: string, act: () => void): void {
    for (const field of this.form.querySelectorAll(`[name=${name}]`)) field.addEventListener(event, act);
  }
}
