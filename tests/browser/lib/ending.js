// What a test clears up when it ends.

const pending = new WeakMap();

/** The last one added runs first, unlike in `test.after`: a page must close before its server does. */
export function atEnd(test, clear) {
  if (!pending.has(test)) {
    pending.set(test, []);
    test.after(async () => {
      const errors = [];
      for (const each of pending.get(test).toReversed()) {
        try {
          await each();
        } catch (error) {
          errors.push(error);
        }
      }
      if (errors.length > 0) throw errors[0];
    });
  }
  pending.get(test).push(clear);
}
