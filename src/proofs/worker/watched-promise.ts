/** A promise that knows whether anybody waited for it. `await` calls `then` on a subclass, but not on a Promise. */
export class WatchedPromise<T> extends Promise<T> {
  awaited = false;
  settled = false;

  static override get [Symbol.species]() {
    return Promise;
  }

  static of<T>(work: Promise<T>): WatchedPromise<T> {
    const watched = new WatchedPromise<T>((resolve, reject) => {
      work.finally(() => (watched.settled = true)).then(resolve, reject);
    });
    // Its failure is recorded where it happens, so it must not also surface as an unhandled rejection.
    void Promise.prototype.then.call(watched, undefined, () => undefined);
    return watched;
  }

  override then<A = T, B = never>(
    fulfilled?: ((value: T) => A | PromiseLike<A>) | null,
    rejected?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    this.awaited = true;
    return super.then(fulfilled, rejected);
  }
}
