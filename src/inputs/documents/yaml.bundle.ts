// A dynamic import of a CommonJS library has no named exports once it is bundled. One of this module has.
export { parse, parseDocument } from 'yaml';
