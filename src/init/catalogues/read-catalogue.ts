import path from 'node:path';
import { type Diagnostic, formatPlace, warning } from '../../model/diagnostic.ts';
import { asId, badCatalogue, type Catalogue, type Control, controlsOf, GET_IT_AGAIN } from './catalogue.ts';
import { readCsv } from './csv.ts';
import { isTable, readCatalogueText } from './decode.ts';
import { type Field, parseData } from './field.ts';
import { isGemara, readGemara } from './gemara.ts';
import { readOscal } from './oscal.ts';

const FORMATS = 'Upheld imports an OSCAL catalog in JSON or YAML, a Gemara control catalog, and a CSV file.';
const OTHER_OSCAL =
  /^(?:system-security-plan|component-definition|assessment-\w+|plan-of-action.*|mapping-collection)$/;

function otherKind(data: Field) {
  if (data.keys.includes('profile')) {
    const hint =
      'Resolve it, as with `oscal-cli resolve-profile`, and import the result. Publishers often ship one as *-resolved-profile_catalog.json.';
    return data.get('profile').fault('This is an OSCAL profile, which only selects the controls of a catalog.', hint);
  }
  const model = data.keys.find((key) => OTHER_OSCAL.test(key));
  if (model) return data.get(model).fault(`This is an OSCAL ${model}, not a catalog.`, FORMATS);
  const type = data.keys.includes('metadata') && data.get('metadata').keys.includes('type');
  if (!type) return data.fault('This is not a kind of catalogue that Upheld reads.', FORMATS);
  const field = data.get('metadata').get('type');
  return field.fault(`This is a ${field.text()}, not a ControlCatalog.`, FORMATS);
}

function readFormat(root: string, files: [string, ...string[]], columns: string[], warnings: Diagnostic[]): Catalogue {
  const [file] = files;
  const several = () =>
    badCatalogue(`These are not one catalogue: ${files.slice(0, 5).join(', ')}.`, 'Name one of them with --spec.');
  const unread = files.find((one) => !isTable(one) && !/\.(?:json|ya?ml)$/i.test(one));
  if (unread) {
    const advice = /\.(?:xls\w?|ods)$/i.test(unread) ? 'Save the sheet as "CSV UTF-8". ' : '';
    throw badCatalogue(`${unread} is not a kind of catalogue that Upheld reads.`, advice + FORMATS, { file: unread });
  }
  if (files.some(isTable)) {
    if (files.length > 1) throw several();
    return readCsv(file, readCatalogueText(root, file, warnings), columns);
  }
  const all = files.map((one) => parseData(one, readCatalogueText(root, one, warnings)));
  const oscal = all.find((data) => data.keys.includes('catalog'));
  if (oscal && all.length > 1) throw several();
  if (oscal) return readOscal(oscal.get('catalog'));
  // The folder of a Gemara catalog may hold other things too, such as a lexicon.
  const [first, ...others] = all.filter(isGemara);
  if (!first) throw otherKind(all[0] as Field);
  if ([first, ...others].filter((part) => part.get('metadata').exists).length > 1) throw several();
  return readGemara([first, ...others], files.length > 1 ? 'Catalog' : path.parse(file).name);
}

function refuseBadIds({ format }: Catalogue, controls: Control[]): void {
  const byId = new Map<string, Control>();
  for (const control of controls) {
    const id = asId(control.id);
    if (!id || id.length > 200) {
      const hint = 'An ID needs a letter or a digit, and has at most 200 characters.';
      throw badCatalogue(`"${control.id.slice(0, 60)}" cannot be an ID.`, hint, control.place());
    }
    const first = byId.get(id);
    if (first) {
      const hint = `Give each its own ID.${format === 'CSV' ? ' Excel turns 1.10 into 1.1, unless the column is text.' : ''}`;
      throw badCatalogue(`The ID "${id}" is already used at ${formatPlace(first.place())}.`, hint, control.place());
    }
    byId.set(id, control);
  }
}

/** Only a requirement can be a parent. One that the catalogue lacks may be a slip, so that is a warning. */
function dropAbsentParents(catalogue: Catalogue, controls: Control[]): void {
  const entries = catalogue.pages.flatMap((page) => page.entries);
  const known = new Set(entries.flatMap((entry) => (entry.kind === 'prose' ? [] : asId(entry.id ?? ''))));
  const live = new Set(controls.filter(({ withdrawn }) => !withdrawn).map(({ id }) => asId(id)));
  for (const control of controls) {
    for (const parent of control.parents.filter((id) => !known.has(asId(id)))) {
      const message = `The parent "${parent}" of ${control.id} is not in the catalogue.`;
      catalogue.warnings.push(warning('unknown-parent', message, 'Correct it, or export it too.', control.place()));
    }
    control.parents = control.parents.filter((id) => live.has(asId(id)));
  }
}

/** Reads the files of one catalogue, which are given from `root`. `columns` are the settings of `--column`. */
export function readCatalogue(root: string, files: [string, ...string[]], columns: string[]): Catalogue {
  const warnings: Diagnostic[] = [];
  const catalogue = readFormat(root, files, columns, warnings);
  catalogue.warnings.push(...warnings);
  const controls = controlsOf(catalogue);
  if (controls.every(({ withdrawn }) => withdrawn)) {
    throw badCatalogue('The catalogue holds no requirement.', GET_IT_AGAIN, { file: files[0] });
  }
  refuseBadIds(catalogue, controls);
  dropAbsentParents(catalogue, controls);
  return catalogue;
}
