/** What `work` gives, or undefined if it throws. Only for where every kind of failure means the same. */
export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
