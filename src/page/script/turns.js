// Tasks that talk to the core, one at a time. So none sees another's work half done.

export class Turns {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /**
   * A task may start another, but must not wait for it.
   * @template T
   * @param {() => T | Promise<T>} task
   * @returns {Promise<T>}
   */
  async take(task) {
    const done = this.#last.then(task);
    this.#last = done.catch(() => {});
    // That counts as handling it. This promise is another, so a failure still reaches `unhandledrejection`.
    return await done;
  }

  /**
   * Follows a slider. The values that come while one waits for its turn replace it.
   * @param {HTMLInputElement} slider
   * @param {(value: number) => unknown} follow
   * @returns {(value: number) => void} Moves the slider, unless the user has just done so.
   */
  follow(slider, follow) {
    /** @type {number | null} */
    let waiting = null;
    slider.oninput = () => {
      const isQueued = waiting !== null;
      waiting = slider.valueAsNumber;
      if (isQueued) return;
      void this.take(() => {
        const value = waiting ?? 0;
        waiting = null;
        return follow(value);
      });
    };
    return (value) => {
      if (waiting === null) slider.valueAsNumber = value;
    };
  }
}
