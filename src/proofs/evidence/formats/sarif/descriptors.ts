import { memoize } from '../../../../model/memoize.ts';
import { optionalText } from '../../plain-data.ts';
import { type SarifObject, parts } from './parts.ts';

const OVERRIDES = { rules: 'ruleConfigurationOverrides', notifications: 'notificationConfigurationOverrides' };

/** What a tool and its extensions say of their rules, or of their notifications. SARIF calls each a descriptor. */
export function descriptorsOf({ driver, extensions }: SarifObject, list: keyof typeof OVERRIDES) {
  const packs = parts(extensions, 'extensions');
  const components = [...packs, driver];
  const homes = new Map(components.flatMap((home) => parts(home[list], list).map((one) => [one, home] as const)));
  const byId = new Map([...homes.keys()].map((one) => [one.id, one]));
  const byGuid = new Map([...homes.keys()].map((one) => [one.guid, one]));

  function find({ id, index, guid, toolComponent: named }: SarifObject): SarifObject | undefined {
    const isNamed = (one: SarifObject) => (named.guid ? one.guid === named.guid : one.name === named.name);
    const home = named ? (packs[named.index] ?? components.find(isNamed)) : driver;
    const indexed = home?.[list]?.[index] ?? (guid && byGuid.get(guid));
    if (indexed && (id === undefined || id === indexed.id || String(id).startsWith(`${indexed.id}/`))) return indexed;
    if (id === undefined) return undefined;
    // Two extensions may each have a rule of one ID.
    const own = named && home && parts(home[list], list).find((one) => one.id === id);
    return own || (byId.get(id) ?? byId.get(String(id).replace(/\/[^/]*$/, '')));
  }

  const overridesOf = memoize((invocation: SarifObject) => {
    const levels = new Map<unknown, unknown>();
    for (const { descriptor, configuration } of parts(invocation[OVERRIDES[list]], OVERRIDES[list])) {
      levels.set(find(descriptor ?? {}) ?? descriptor?.id, configuration?.level);
    }
    return levels;
  });

  return {
    find,

    /** The level of a result or a notification that states none. */
    usualLevel(reference: SarifObject, invocation: SarifObject | undefined): unknown {
      const descriptor = find(reference);
      const key = descriptor ?? reference.id;
      const override = invocation && key !== undefined ? overridesOf(invocation).get(key) : undefined;
      return override ?? descriptor?.defaultConfiguration?.level ?? 'warning';
    },

    /** A message is written out or named by an ID, and `{0}` in it stands for its first argument. */
    textOf(message: SarifObject | undefined, descriptor: SarifObject | undefined): string {
      const { text, id, markdown, arguments: values } = message ?? {};
      const shared = ((descriptor && homes.get(descriptor)) ?? driver).globalMessageStrings;
      const template = optionalText(text ?? (descriptor?.messageStrings?.[id] ?? shared?.[id])?.text ?? markdown) ?? '';
      // Most tools quote code without doubling its braces, so a message that is written out whole stays as it is.
      if (text !== undefined && !values?.length) return template;
      return template.replace(/\{\{|\}\}|\{(\d+)\}/g, (mark, at?: string) =>
        at === undefined ? mark.slice(1) : String(values?.[Number(at)] ?? mark),
      );
    },
  };
}
