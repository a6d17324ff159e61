import { type Controls, find } from "../controls.js";
import { download, openFile } from "./files.js";
import { manor } from "./manor.js";
import { type EditorMap, writeMap } from "./map.js";
import { Session } from "./session.js";
import { causeOf, MapStorage } from "./storage.js";

/** Milliseconds. */
const BETWEEN_SAVES = 500;

/** Keeps the session in the browser's storage, and takes it to files and from them. */
export class Keeper {
  readonly session: Session;
  readonly #storage = new MapStorage();
  #trouble = "";

  /** `willOpen` is called before another map takes the place of this one. */
  constructor(
    private readonly controls: Controls,
    private readonly willOpen: () => void,
  ) {
    this.session = new Session(this.#load() ?? manor);
    this.session.isUnsaved = false;
    const save = this.save.bind(this);
    setInterval(save, BETWEEN_SAVES);
    addEventListener("pagehide", save);
    document.addEventListener("visibilitychange", save);
    this.#storage.onChange(() => {
      const map = this.#load();
      if (!map) return;
      willOpen();
      this.session.open(map);
      this.session.isUnsaved = false;
    });

    controls.on("click", "export", () => {
      download(this.session.map.name, writeMap(this.session.snapshot()));
    });
    controls.on("click", "rescue", () => {
      download("damaged map", this.#storage.damaged?.text ?? "");
    });
    controls.on("click", "discard", () => {
      this.#storage.discardDamaged();
      this.#warn();
    });
    this.#takeFiles();
  }

  save(): void {
    if (!this.session.isUnsaved) return;
    this.session.isUnsaved = false;
    this.#useStorage(() => {
      this.#storage.save(this.session.snapshot());
    });
  }

  #load(): EditorMap | undefined {
    return this.#useStorage(() => this.#storage.load());
  }

  #useStorage<Result>(use: () => Result): Result | undefined {
    this.#trouble = "";
    try {
      return use();
    } catch (error) {
      this.#trouble = `This browser is not keeping your map, so export it. ${causeOf(error)}`;
      return undefined;
    } finally {
      this.#warn();
    }
  }

  #warn(): void {
    const { damaged } = this.#storage;
    const text =
      this.#trouble || (damaged ? `Your saved map could not be opened, and is kept as it was: ${damaged.cause}` : "");
    const warning = find(HTMLElement, ".warning", this.controls.form);
    if (warning.dataset.text === text) return;
    this.controls.show("warning", (warning.dataset.text = text));
    warning.hidden = text === "";
    find(HTMLElement, ".row", warning).hidden = !damaged;
  }

  #takeFiles(): void {
    const picker = find(HTMLInputElement, "[type=file]", this.controls.form);
    this.controls.on("click", "import", picker.click.bind(picker));
    picker.addEventListener("change", () => {
      void this.#open(picker.files?.[0]);
      picker.value = "";
    });
    addEventListener("dragover", (event) => {
      event.preventDefault();
    });
    addEventListener("drop", (event) => {
      event.preventDefault();
      void this.#open(event.dataTransfer?.files[0]);
    });
  }

  async #open(file: File | undefined): Promise<void> {
    if (!file) return;
    location.hash = "editor";
    try {
      const { map, notes } = await openFile(file, this.session.map.viewer);
      this.willOpen();
      this.session.replace(map);
      this.save();
      this.controls.show(
        "status",
        [`Opened “${map.name}”, with ${String(map.walls.length)} walls.`, ...notes].join(" "),
      );
    } catch (error) {
      const cause = error instanceof SyntaxError ? "it is not one JSON document" : causeOf(error);
      this.controls.show("status", `“${file.name}” could not be opened: ${cause.replace(/^invalid_map: /, "")}.`);
    }
  }
}
