import type { WithLines } from '../lines.ts';
import { readerOf } from '../placed-reader.ts';
import { parse as parseDotenv } from './dotenv.ts';
import { parse as parseIni } from './ini.ts';
import { parse as parseProperties } from './properties.ts';

const settingsReader = (parse: (text: string) => WithLines<object>) =>
  readerOf({ parse, lacking: (values) => (Object.keys(values).length === 0 ? 'settings' : undefined) });

export const ini = settingsReader(parseIni);
export const dotenv = settingsReader(parseDotenv);
export const properties = settingsReader(parseProperties);
