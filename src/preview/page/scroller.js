// A long list of which only the part in view exists, so that its length costs nothing.

/** Pixels above and below the view that are filled too. */
const MARGIN = 320;

/**
 * @typedef {object} Item
 * @property {HTMLElement} element
 * @property {(level: Level, index: number) => void} draw
 * @property {() => void} [drop]
 */

export class Scroller {
  /** @type {Level[]} */
  #levels = [];
  /** @type {Map<string, Item>} By the level's key. */
  #items = new Map();
  #viewport;
  #list;
  #measure;
  #create;

  /**
   * @param {HTMLElement} viewport
   * @param {HTMLElement} list its style turns `--before` and `--after` into empty space
   * @param {() => { columns: number, rowHeight: number }} measure
   * @param {() => Item} create
   */
  constructor(viewport, list, measure, create) {
    this.#viewport = viewport;
    this.#list = list;
    this.#measure = measure;
    this.#create = create;
    viewport.addEventListener("scroll", () => this.#draw(false), { passive: true });
    new ResizeObserver(() => this.#draw(false)).observe(viewport);
  }

  /** @param {Level[]} levels */
  show(levels) {
    this.#levels = levels;
    this.#draw(true);
  }

  /** @param {boolean} isNews whether the items in view may have changed */
  #draw(isNews) {
    const { columns, rowHeight } = this.#measure();
    const rows = Math.ceil(this.#levels.length / columns);
    const height = this.#viewport.clientHeight;
    const top = Math.min(this.#viewport.scrollTop, Math.max(0, rows * rowHeight - height));
    const first = Math.max(0, Math.floor((top - MARGIN) / rowHeight));
    const end = Math.min(rows, Math.ceil((top + height + MARGIN) / rowHeight));
    this.#list.style.setProperty("--before", `${first * rowHeight}px`);
    this.#list.style.setProperty("--after", `${(rows - end) * rowHeight}px`);

    const levels = this.#levels.slice(first * columns, end * columns);
    const keys = new Set(levels.map((level) => level.key));
    for (const [key, item] of this.#items) {
      if (keys.has(key)) continue;
      item.drop?.();
      item.element.remove();
      this.#items.delete(key);
    }
    let next = this.#list.firstElementChild;
    for (const [offset, level] of levels.entries()) {
      const known = this.#items.get(level.key);
      const item = known ?? this.#create();
      this.#items.set(level.key, item);
      if (isNews || !known) item.draw(level, first * columns + offset);
      if (item.element === next) next = next.nextElementSibling;
      else this.#list.insertBefore(item.element, next);
    }
  }
}
