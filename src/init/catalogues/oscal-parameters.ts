import { asId } from './catalogue.ts';
import type { Field } from './field.ts';

const INSERT = /\{\{\s*insert:\s*param\s*,\s*([^\s{}]+)\s*\}\}/g;
/** NIST's converter leaves a space between a parameter or a link and the punctuation after it. */
const STRAY_SPACE = /(\}\}|\]\([^()\s]*\)) (?=[;,.:)](?:[\s,.;]|$))/g;
const DEEPEST = 4;

const textsOf = (items: Field[]) => items.map((item) => item.text());

/** In the words of NIST's own documents, which other publishers follow. */
function labelOf(parameter: Field): string {
  const select = parameter.get('select');
  const limits = parameter
    .list('constraints')
    .map((constraint) => constraint.get('description').text())
    .filter(Boolean);
  const limited = limits.length > 0 ? ` (${limits.join('; ')})` : '';
  const choices = textsOf(select.list('choice'));
  if (choices.length > 0) {
    const howMany = /more/.test(select.get('how-many').text()) ? ' (one or more)' : '';
    return `Selection${howMany}: ${choices.join('; ')}${limited}`;
  }
  const id = parameter.get('id').text();
  const [longer] = parameter.props('alt-label');
  const label = longer?.get('value').text() || parameter.get('label').text() || id;
  const isShortened = /_odp\b/.test(id) && !/^organization/i.test(label);
  return `Assignment: ${isShortened ? 'organization-defined ' : ''}${label}${limited}`;
}

/** The parameters of a catalog. One with a value is written out, and any other becomes `{{NAME}}`. */
export class OscalParameters {
  readonly #declared = new Map<string, Field>();
  /** The label of each one that a text has used, and that has no value. */
  readonly blanks = new Map<string, string>();

  /** Takes those of a catalog, group or control, and of all below it. A control may use another's. */
  declare(holder: Field): void {
    for (const parameter of holder.list('params')) {
      const id = parameter.required('id', 'A parameter');
      if (this.#declared.has(id)) throw parameter.fault(`The parameter "${id}" is declared twice.`, 'Rename one.');
      this.#declared.set(id, parameter);
    }
    for (const child of [...holder.list('groups'), ...holder.list('controls')]) this.declare(child);
  }

  insertInto(text: string, depth = 0): string {
    return text.replace(STRAY_SPACE, '$1').replace(INSERT, (_, id: string) => {
      const parameter = this.#declared.get(id);
      const value = parameter ? textsOf(parameter.list('values')).filter(Boolean).join(', ') : '';
      if (value && depth < DEEPEST) return this.insertInto(value, depth + 1);
      const name = asId(id).replace(/[:/]/g, '-') || 'parameter';
      if (!this.blanks.has(name)) {
        // Set first, since a choice may name the parameter that it belongs to.
        this.blanks.set(name, name);
        const label = parameter ? this.insertInto(labelOf(parameter), depth) : `Assignment: ${id}`;
        this.blanks.set(name, label.replace(/\s+/g, ' ').replace(/ ;/g, ';'));
      }
      return `{{${name}}}`;
    });
  }
}
