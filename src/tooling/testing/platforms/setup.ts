import { installDebianPackages, setup as installPrograms } from '../install-programs.ts';
import { canStartDocker, startDocker } from './docker-engine.ts';

/** Readies the slow platform tests. One engine serves them all. */
export async function setup({ provide }) {
  installPrograms();
  installDebianPackages({ wine: ['wine', 'wine64'], 'firefox-esr': ['firefox-esr'], pdftotext: ['poppler-utils'] });
  if (!canStartDocker()) return undefined;
  const { stop, ...docker } = await startDocker();
  provide('docker', docker);
  return stop;
}
