import { cleanObservation } from '../../model/observation-text.ts';
import { redactorOf } from '../../model/redaction.ts';
import type { Secret, SecretRules } from '../../model/secret.ts';
import type { Observation } from '../../model/worker-protocol.ts';
import { secretsInData } from './in-data.ts';
import { secretsInText } from './in-text.ts';
import { anywhereFinder, isHiddenInLock } from './known-values.ts';
import { isWeak, withoutRevealed } from './values.ts';

/** The secrets that one run of one check has met. */
export class MetSecrets {
  private readonly rules: SecretRules;
  private readonly known = new Map<string, Secret>();

  constructor(rules: SecretRules) {
    this.rules = rules;
  }

  add({ value, origin, cause, openUnder }: Secret): void {
    if (value === '' || this.known.has(origin + value)) return;
    this.known.set(origin + value, { value, origin, cause, ...(openUnder && { openUnder }) });
  }

  /** Adds the secrets in a value that may have come from anywhere. */
  search(value: unknown): void {
    this.addShown(secretsInData(value, this.rules));
  }

  /** A short secret is hidden only as a whole value, so a text that Upheld makes of one must be a secret too. */
  addJoined(text: string, parts: string[]): void {
    for (const part of parts) {
      const secret = this.known.get(`key${part}`) ?? this.known.get(`shape${part}`);
      if (secret && isWeak(secret) && !secret.openUnder) this.add({ ...secret, origin: 'key', value: text });
    }
  }

  list(): Secret[] {
    return [...this.known.values()];
  }

  /**
   * Learns the secrets that an observation shows, hides those that the lock hides too, and caps its texts.
   * The host hides the rest, once it has what the lock needs.
   */
  cleaned(observation: Observation, limit: number): Observation {
    const learn = (text: string) => {
      this.addShown(secretsInText(text, this.rules));
      return text;
    };
    cleanObservation(observation, learn, Infinity);
    const find = anywhereFinder(this.list().filter(isHiddenInLock));
    const causes = new Set<string>();
    const cleaned = cleanObservation(
      observation,
      redactorOf((text) => find(text, causes)),
      limit,
    );
    return causes.size > 0 ? { ...cleaned, hidden: [...causes] } : cleaned;
  }

  /** What is shown has lost its key, so it may be a value that `reveal` let through when it was read. */
  private addShown(found: Secret[]): void {
    if (found.length > 0) for (const secret of withoutRevealed(found, this.list())) this.add(secret);
  }
}
