import { parseXml, XmlError, type XmlDocument } from '@rgrove/parse-xml';
import { LIMITS } from '../limits.ts';
import { lineCounter, Malformed, overLimit } from './malformed.ts';
import { tooDeep } from './plain-data.ts';

export function parseXmlDocument(text: string): XmlDocument {
  if (text.length > LIMITS.xmlBytes) throw overLimit(LIMITS.xmlBytes, 'bytes');
  const entity = text.slice(0, Math.max(0, text.search(/<\w/))).indexOf('<!ENTITY');
  if (entity >= 0) throw new Malformed('declares an XML entity, which is refused.', lineCounter(text)(entity));
  for (let tags = 0, at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) {
    if (++tags > LIMITS.xmlTags) throw overLimit(LIMITS.xmlTags, 'XML tags');
  }
  try {
    return parseXml(text, { includeOffsets: true, preserveComments: true });
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    if (!(error instanceof XmlError)) throw error;
    // What follows a colon or the position quotes the source.
    throw new Malformed(`is not valid XML: ${error.message.replace(/(:| \(line ).*/s, '')}.`, error.line);
  }
}
