// A container's trial start: of the program names or paths on stdin, prints the first that the image has.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { json } from 'node:stream/consumers';

const names = (await json(process.stdin)) as string[];
const folders = (process.env.PATH ?? '').split(':');
const found = names.flatMap((name) => folders.map((folder) => path.resolve(folder, name))).find(existsSync);
console.log(JSON.stringify({ found }));
