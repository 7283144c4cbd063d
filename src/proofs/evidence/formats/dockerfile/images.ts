import { Unresolved } from '../../unresolved/unresolved.ts';
import { type Instruction, sourceOf, type Text } from './instruction.ts';

/** The name, tag and digest of `host:5000/team/app:1.2@sha256:…`. */
export function partsOf(reference: string) {
  const [tagged = '', digest] = reference.split('@');
  // The colon of `${TAG:-1}` starts no tag.
  const [, name = tagged, tag] = /^([^:]*(?::\d+\/[^:]*)?):([^-+?].*)$/.exec(tagged) ?? [];
  return /:\d+\/[^:]*$/.test(tagged) ? { name: tagged, tag: undefined, digest } : { name, tag, digest };
}

/** The stages or images that `COPY --from` and `RUN --mount` take files from. */
export function originsOf({ keyword, flags }: Instruction): Text[] {
  if (keyword === 'COPY' && flags.from) return [flags.from];
  const mounts = keyword === 'RUN' ? (flags.mount ?? '') : '';
  return [...sourceOf(mounts).matchAll(/(?:^|[,"])from=([^,"\n]+)/gm)].map(([, name = '']) =>
    mounts instanceof Unresolved && /[${]/.test(name) ? mounts.as(name) : name,
  );
}

export function imageOf(reference: Text, owner: string) {
  const parts = partsOf(sourceOf(reference));
  const id = `${owner} ${parts.name}`;
  if (!(reference instanceof Unresolved)) return { id, reference, ...parts };
  // A digest that is written out pins the image, whatever its name and tag turn out to be.
  const digest = /^\w+:[\da-f]+$/.test(parts.digest ?? '') ? parts.digest : reference;
  return { id, reference, name: reference, tag: reference, digest };
}
