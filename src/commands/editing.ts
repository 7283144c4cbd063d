// What the servers for editors and agents need of the stages, beyond the API.
export { readLock } from '../inputs/lock/lock-file.ts';
export { tagsIn } from '../inputs/code-tags/scan-code-tags.ts';
export { createDocumentMemory } from '../inputs/documents/load-documents.ts';
export { isId } from '../inputs/documents/markers/marker.ts';
export { DOCUMENT_EXTENSION, isMarkdown } from '../inputs/documents/source.ts';
export { lockedSide } from '../verdict/baseline/locked.ts';
export { verifyQuotes } from '../verdict/clauses.ts';
