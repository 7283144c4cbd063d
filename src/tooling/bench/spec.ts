export const REQUIREMENTS_PER_DOCUMENT = 20;
const SENTENCES = 4;
const WORDS_PER_SENTENCE = 15;
const REFERENCES = 2;

const WORDS = `account address archive backup batch buffer cache channel client cluster config counter cursor
  deadline device digest entry event field filter gateway header index journal key label ledger limit message
  network operator packet payload policy queue record region replica request response retry route schema secret
  server session signal snapshot socket storage stream tenant timeout token update value version window worker
  accept check close copy create drop encode expire flush keep load log merge open read reject renew report send
  sign sort store verify write after before each every for from into only the then until when with within`.split(/\s+/);

export interface Reference {
  id: string;
  document: string;
}

export interface GeneratedRequirement {
  id: string;
  title: string;
  prose: string;
  references: Reference[];
}

export interface GeneratedDocument {
  name: string;
  title: string;
  requirements: GeneratedRequirement[];
}

/** A Lehmer generator: the same seed gives the same spec on every machine. */
function randomBelow(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => (state = (state * 48_271) % 2_147_483_647) % bound;
}

function referenceTo(index: number): Reference {
  const document = `doc-${String(Math.floor(index / REQUIREMENTS_PER_DOCUMENT) + 1).padStart(4, '0')}`;
  return { document, id: `${document}.req-${(index % REQUIREMENTS_PER_DOCUMENT) + 1}` };
}

const capitalised = (words: string[]) => words.join(' ').replace(/^./, (letter) => letter.toUpperCase());

/** `size` requirements of 60 words and 2 cross-references each, 20 to a document. */
export function generateSpec(size: number, seed: number): GeneratedDocument[] {
  const below = randomBelow(seed);
  const words = (length: number) => Array.from({ length }, () => WORDS[below(WORDS.length)] as string);
  const sentence = (_: unknown, index: number) => {
    const chosen = words(WORDS_PER_SENTENCE);
    return `${capitalised(index % 2 ? chosen : chosen.with(2, 'MUST'))}.`;
  };
  const documents: GeneratedDocument[] = [];
  for (let index = 0; index < size; index++) {
    const { id, document } = referenceTo(index);
    if (documents.at(-1)?.name !== document) {
      documents.push({ name: document, title: capitalised(words(3)), requirements: [] });
    }
    documents.at(-1)?.requirements.push({
      id,
      title: capitalised(words(3)),
      prose: Array.from({ length: SENTENCES }, sentence).join(' '),
      references: Array.from({ length: REFERENCES }, () => referenceTo(below(size))),
    });
  }
  return documents;
}
