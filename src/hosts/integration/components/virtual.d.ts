declare module 'virtual:upheld' {
  export const home: string;
  export const revision: string | undefined;
  /** Undefined when the run is invalid. Throws for an unknown ID. */
  export function lookUp(id: string): import('upheld/astro').RequirementEntry | undefined;
}
