import { readerOf } from '../placed-reader.ts';
import { parse } from './dockerfile.ts';

export const dockerfile = readerOf({ parse, lacking: () => undefined });
