import { check, type CheckContext, type CheckOptions, type Dockerfile, holdsSecret, isSecretName } from 'upheld';
import { addsDownload, hasChecksum, isVerified, nameOfDownload, runsDownload, usesAtOnce } from './downloads.ts';

const ROOT = /^(root|0+|ContainerAdministrator)(:|$)/i;

const rejecting = (...controls: string[]): CheckOptions => ({
  rejects: controls.map((control) => ({ '{{dockerfiles}}': `checks/controls/${control}.Dockerfile` })),
});

async function read({ evidence, params, note }: CheckContext, options: { unresolved?: 'keep' } = {}) {
  const files = await evidence.glob(params.dockerfiles);
  if (files.length > 0) note(`Dockerfiles (${files.length})`, files.join(', '));
  const dockerfiles: Dockerfile[] = [];
  for (const file of files) {
    // One that cannot be read is on record as missing, and must not hide the others.
    const dockerfile = await evidence.dockerfile(file, { ...options, malformed: 'missing' }).catch(() => undefined);
    if (dockerfile) dockerfiles.push(dockerfile);
  }
  // A Dockerfile may well have no variable or download. Without a Dockerfile, nothing passes.
  return { dockerfiles, ifAny: { allowEmpty: dockerfiles.length > 0 } };
}

check('non-root', 'the last stage does not run as root', rejecting('careless', 'back-to-root'), async (t) => {
  const stages = (await read(t)).dockerfiles.map(({ final }) => final);
  await t.each('final stage', stages, (stage) => {
    t.expect(stage.setsUser, 'sets a USER').toBe(true);
    t.expect(stage.user, 'USER').not.toMatch(ROOT);
  });
});

check('pinned-bases', 'each base image is pinned', rejecting('careless'), async (t) => {
  const { dockerfiles, ifAny } = await read(t);
  await t.each(
    'base image',
    dockerfiles.flatMap(({ images }) => images),
    ifAny,
    (image) => {
      if (t.params.pinBy === 'tag' && !image.digest) t.expect(image.tag ?? 'latest', 'tag').not.toBe('latest');
      else t.expect(image.digest ?? 'none', 'digest').toMatch(/^sha\d+:[0-9a-f]{64,}$/);
    },
  );
});

check('no-secrets', 'no ENV or ARG holds a secret', rejecting('careless', 'back-to-root'), async (t) => {
  const { dockerfiles, ifAny } = await read(t, { unresolved: 'keep' });
  const settings = dockerfiles
    .flatMap(({ instructions }) => instructions)
    .filter(({ keyword }) => /^(ENV|ARG|ONBUILD)$/.test(keyword));
  const ofArg = new Set(
    settings
      .filter(({ keyword, source }) => keyword === 'ARG' || /^ARG\s/i.test(source))
      .flatMap(({ variables }) => variables),
  );
  await t.each(
    'variable',
    settings.flatMap(({ variables }) => variables),
    ifAny,
    async (variable) => {
      const value = variable.value as string | { unresolved: string } | undefined;
      const text = typeof value === 'object' ? value.unresolved : (value ?? '');
      // A value that the build is given ends up in the image too.
      const isGiven = typeof value === 'object' || (ofArg.has(variable) && !value);
      const isSecret = (isGiven && isSecretName(variable.name)) || (await holdsSecret(variable.name, text));
      t.expect(isSecret, 'holds a secret').toBe(false);
    },
  );
});

check('verified-downloads', 'each download is verified', rejecting('careless', 'back-to-root'), async (t) => {
  const { dockerfiles, ifAny } = await read(t, { unresolved: 'keep' });
  const stages = dockerfiles.flatMap(({ stages }) => stages.map(({ instructions }) => instructions));
  const later = new Map(stages.flatMap((steps) => steps.map((step, index) => [step, steps.slice(index + 1)] as const)));
  const downloads = stages.flat().filter((step) => addsDownload(step) || runsDownload(step));
  await t.each('download', downloads, { ...ifAny, name: nameOfDownload }, (step) => {
    const isChecked = isVerified(step, later.get(step) ?? []);
    const isSafe = addsDownload(step) ? isChecked || hasChecksum(step) : isChecked && !usesAtOnce(step);
    t.expect(isSafe, 'is verified').toBe(true);
  });
});
