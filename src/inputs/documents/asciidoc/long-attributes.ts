import { Document, LoggerManager } from '@asciidoctor/core';
import { LIMITS } from '../limits.ts';

/** Opens the message that is logged, before the attribute's name. */
export const ATTRIBUTE_TOO_LONG = 'attribute too long: ';

/** Asciidoctor cuts a value here, at a whole character, so a value that was cut is still over the limit. */
export const ATTRIBUTE_CUT = { 'max-attribute-value-size': String(LIMITS.attributeSize + 4) };

type SetAttribute = (this: Document, name: string, ...rest: unknown[]) => unknown;

const document = Document.prototype as unknown as { _setAttributeInternal: SetAttribute };
const { _setAttributeInternal: setAttribute } = document;

/** Asciidoctor itself says nothing when it cuts a value. */
document._setAttributeInternal = function (name, ...rest) {
  const value = setAttribute.call(this, name, ...rest);
  if (typeof value === 'string' && Buffer.byteLength(value) > LIMITS.attributeSize) {
    LoggerManager.logger.error(ATTRIBUTE_TOO_LONG + name);
  }
  return value;
};
