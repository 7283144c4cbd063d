import type { LineOf } from '../../places/origin.ts';
import { withSourceTexts } from '../../unresolved/unresolved.ts';
import { Lines } from '../lines.ts';
import { Malformed } from '../malformed.ts';
import { plainData } from '../../plain-data.ts';
import { Builder } from './builder.ts';
import type { Dialect } from './dialect.ts';
import { syntaxOf } from './events.ts';

export interface ParsedYaml {
  documents: unknown[];
  hasUnresolved: boolean;
}

export function parseYaml(text: string, dialect: Dialect): ParsedYaml {
  const builder = new Builder(syntaxOf(text), dialect);
  const documents = builder.documents();
  // Only aliases can make the data deeper or longer than its text.
  const expanded = builder.aliases > 0 ? (plainData(documents) as unknown[]) : documents;
  return { documents: expanded, hasUnresolved: builder.hasUnresolved };
}

/** The first key of a path is the index of a document. An alias leads on to the lines of its anchor. */
export function linesOf(text: string, dialect: Dialect): LineOf {
  const lines = new Lines();
  return lines.placed(new Builder(syntaxOf(text), dialect, lines).documents()).lineOf;
}

export function onlyDocument(documents: unknown[]): unknown {
  if (documents.length === 1) return documents[0];
  if (documents.length === 0) throw new Malformed('holds no YAML document.', 1);
  throw new Malformed(`holds ${documents.length} YAML documents. Read them all with evidence.yamlDocuments().`);
}

/** For YAML that is not evidence, such as a schema. */
export const parseDocuments = (text: string): unknown[] =>
  withSourceTexts(parseYaml(text, { name: '1.2', version: '1.2' }).documents);

export const parse = (text: string): unknown => onlyDocument(parseDocuments(text));
