/** Its constructor returns the object that it is given, so a subclass adds its private fields to that object. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class
class OnObject {
  constructor(item: object) {
    return item;
  }
}

export interface HiddenField<Value> {
  get(item: object): Value | undefined;
  set(item: object, value: Value): void;
}

/** A field of any object that no check can see. A WeakMap would do, but with many keys it slows every garbage collection. */
export function hiddenField<Value>(): HiddenField<Value> {
  return class Field extends OnObject {
    #value: Value | undefined;

    static get(item: object): Value | undefined {
      return #value in item ? item.#value : undefined;
    }

    static set(item: object, value: Value): void {
      (#value in item ? item : new Field(item)).#value = value;
    }
  };
}
