import { type Receiver, type Settings, signatureOf } from './delivery.ts';

/** A function that starts anew for each delivery. Its former key goes only when someone deploys it without. */
export function createReceiver({ key, formerKey, handOn }: Settings): Receiver {
  return (delivery, now) => {
    if (Buffer.byteLength(delivery.body) > 64 * 1024) return { status: 400, reason: 'too large' };
    const keys = formerKey ? [key, formerKey.key] : [key];
    if (!keys.some((one) => signatureOf(one, delivery) === delivery.signature))
      return { status: 401, reason: 'wrong signature' };
    if (now - delivery.sentAt > 300) return { status: 401, reason: 'too old' };
    handOn({ body: delivery.body, id: delivery.id });
    return { status: 204 };
  };
}
