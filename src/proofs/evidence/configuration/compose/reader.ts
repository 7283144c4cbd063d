import { isValidYaml } from '../../formats/yaml/reader.ts';
import type { Reading } from '../../reading.ts';
import { listAll, type ToolListing, yamlFiles } from '../listing.ts';
import { servicesIn } from './services.ts';
import { DIALECT } from './variables.ts';

export async function compose(reading: Reading, patterns: string | string[]) {
  const found = await yamlFiles(reading, patterns);
  const matched = new Set(found);
  const listing: ToolListing<'services'> = {
    things: 'Compose services',
    valid: 'a valid Compose file',
    lists: ['services'],
    dialect: DIALECT,
    addsUnresolved: true,
    skips(source, missing) {
      const isTemplate = !isValidYaml(source, DIALECT) && /^[ \t]*(\{[{%]|<%)/m.test(source.text);
      if (isTemplate) {
        missing(
          `the services of the template ${reading.files.store.label(source.file)} (render it, and read the output)`,
        );
      }
      return isTemplate;
    },
    itemsOf: (documents, place) => ({ services: documents.flatMap((one) => servicesIn(one, place, matched)) }),
  };
  return listAll(reading, listing, patterns, found);
}
