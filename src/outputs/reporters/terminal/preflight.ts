import type { SandboxInfo } from '../../../model/sandbox.ts';
import { page, type Paint, section, textSection } from '../../wording/layout.ts';
import { oneLine } from '../../wording/plain-text.ts';

export function renderPreflight(info: SandboxInfo, paint: Paint): string {
  const { backend, image, preflight = [], caches = {}, env = [] } = info;
  const results = (granted: boolean, mark: string) =>
    preflight
      .filter((result) => result.granted === granted)
      .map(({ probe, need, detail }) => `${mark} ${probe}${need ? ` (${need})` : ''}: ${paint.dim(oneLine(detail))}`);
  const folders = Object.entries(caches).map(([name, folder]) => `${name}=${folder}`);
  return page([
    [`Sandbox: ${paint.bold(backend)}${image ? `, image ${oneLine(image)}` : ''}`],
    section(paint.bold('Granted'), results(true, paint.green('✓'))),
    section(paint.bold('Denied'), results(false, paint.cyan('✗'))),
    textSection('Caches', folders, paint),
    textSection('Variables passed in', env, paint),
  ]);
}
