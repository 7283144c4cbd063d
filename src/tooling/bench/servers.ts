import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { languageClient } from '../testing/language-client.ts';
import { median, type Sample } from './measure.ts';
import { upheldProgram } from './workspace.ts';

const WARM_UP_EDITS = 3;
const EDITS = 9;

interface Surroundings {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The median time from an edit in a document's buffer until a warm `upheld lsp` reports the dead link in it. */
export async function diagnosticsLatency({ cwd, env }: Surroundings, document = 'spec/doc-0001.md'): Promise<Sample> {
  const { type, leave } = await languageClient(cwd, env);
  const saved = readFileSync(path.join(cwd, document), 'utf8');
  const times: number[] = [];
  try {
    while (times.length < WARM_UP_EDITS + EDITS) {
      const id = `doc-0002.absent-${times.length}`;
      const started = performance.now();
      const diagnostics = await type(
        document,
        `${saved}\nSee ${document.endsWith('.md') ? `[it](#${id})` : `<<${id}>>`}.\n`,
      );
      times.push((performance.now() - started) / 1000);
      if (!JSON.stringify(diagnostics).includes(id)) throw new Error(`upheld lsp did not report ${id}.`);
    }
    return { seconds: median(times.slice(WARM_UP_EDITS)) };
  } finally {
    await leave();
  }
}

/** The bytes of each tool's whole result, with default arguments. `review_changes` needs a git repository. */
export async function answerSizes({ cwd, env }: Surroundings, id = 'doc-0001.req-1'): Promise<Record<string, number>> {
  const client = new Client({ name: 'benchmark', version: '1' });
  const server = { command: process.execPath, args: [upheldProgram, 'mcp'], cwd, env: env as Record<string, string> };
  await client.connect(new StdioClientTransport(server));
  const sizes: Record<string, number> = {};
  try {
    for (const { name, inputSchema } of (await client.listTools()).tools) {
      const input = inputSchema.required?.includes('id') ? { id } : {};
      const result = await client.callTool({ name, arguments: input }, { timeout: 600_000 });
      if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
      sizes[name] = Buffer.byteLength(JSON.stringify(result));
    }
    return sizes;
  } finally {
    await client.close();
  }
}
