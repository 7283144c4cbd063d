/** The keys that config calls secret, and those for which it turns the default off. */
export interface SecretRules {
  redact: string[];
  reveal: string[];
}

/** A value that was found in evidence, and that no output may show. */
export interface Secret {
  value: string;
  /**
   * `named`: config or a reader's option names its key, or it comes from `sandbox.env`.
   * `key`, `shape`: the default takes it for a secret.
   * `revealed`: it is no secret, whatever its shape, since `reveal` names its key.
   */
  origin: 'named' | 'key' | 'shape' | 'revealed';
  /** What outputs give as the reason, such as "the key API_TOKEN". */
  cause: string;
  /** For a short or plain value: the ordinary keys that have it too, as `image` may have the password "postgres". */
  openUnder?: string[];
}
