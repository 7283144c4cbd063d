import { readersOn } from './evidence.ts';

/** Reads one file with one reader. Gives the value, or how the reader stopped, and the line of any key path. */
export async function readOne(reader, content, options?) {
  let source;
  const { evidence, missing, secrets } = readersOn(
    { file: content },
    { parsedFrom: (_value, given) => (source = given) },
  );
  const lineOf = async (keys) => (await source.lines())(keys.split('/'));
  try {
    return { value: await evidence[reader]('file', options), missing, secrets, lineOf };
  } catch ({ stopped, message, line }) {
    return stopped === 'stop' ? { missing } : { error: message, line };
  }
}
