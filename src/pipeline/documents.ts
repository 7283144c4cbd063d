import {
  type DocumentMemory,
  loadDocuments,
  type LoadedDocuments,
  type LoadOptions,
} from '../inputs/documents/load-documents.ts';
import type { Folder } from '../platform/folder.ts';
import type { Config } from '../model/config.ts';
import type { RunOptions } from '../inputs/options.ts';

interface Origin extends Folder {
  checkout: string;
}

/** Reads the documents of the project, or of its base. Only extensions, which are its code, need a sandbox. */
export async function readDocuments(
  { root, checkout, unsaved, remembered }: Origin,
  config: Config,
  { attributes, unsandboxed = false, ci }: RunOptions,
  memory?: DocumentMemory | 'base',
): Promise<LoadedDocuments> {
  const copy = root === checkout ? undefined : ({ of: checkout, side: memory === 'base' ? 'base' : 'at' } as const);
  const load = (more?: LoadOptions) =>
    loadDocuments({ root, unsaved, remembered }, config, memory === 'base' ? undefined : memory, {
      copy,
      attributes,
      ...more,
    });
  if (Object.values(config.extensions ?? {}).flat().length === 0) return load();

  const { openSandbox } = await import('../proofs/sandbox/open-sandbox.ts');
  const { sandbox, diagnostics } = await openSandbox({
    root,
    config: { ...config.sandbox, env: [] },
    unsandboxed: unsandboxed && !ci && memory !== 'base',
  });
  try {
    const loaded = await load({ startProgram: (name) => sandbox.start(name, []) });
    const weak = diagnostics.filter(({ code }) => code === 'sandbox-fallback');
    const notices = weak.map((notice) => ({
      ...notice,
      message: notice.message.replace('checks run', 'extensions run'),
    }));
    return { ...loaded, diagnostics: [...notices, ...loaded.diagnostics] };
  } finally {
    await sandbox.close();
  }
}
