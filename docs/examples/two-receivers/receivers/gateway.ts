import { type Receiver, type Settings, signatureOf } from './delivery.ts';

/** A long-lived server, which remembers what it has seen. */
export function createReceiver({ key, formerKey, handOn }: Settings): Receiver {
  const seen = new Set<string>();
  return (delivery, now) => {
    if (Buffer.byteLength(delivery.body) > 64 * 1024) return { status: 413, reason: 'too large' };
    const keys = formerKey && now <= formerKey.until ? [key, formerKey.key] : [key];
    if (!keys.some((one) => signatureOf(one, delivery) === delivery.signature))
      return { status: 401, reason: 'wrong signature' };
    if (now - delivery.sentAt > 300) return { status: 401, reason: 'too old' };
    if (!seen.has(delivery.id)) handOn({ body: delivery.body });
    seen.add(delivery.id);
    return { status: 204 };
  };
}
