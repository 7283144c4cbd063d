import type { CheckContext } from 'upheld';
import { type Delivery, type Receiver, type Settings, signatureOf } from '../receivers/delivery.ts';

export const NOON = 43_200;

export function delivery({ key = 'new key', ...changes }: Partial<Delivery> & { key?: string } = {}): Delivery {
  const unsigned = { id: 'd-1', body: '{"paid":5}', sentAt: NOON, ...changes };
  return { ...unsigned, signature: signatureOf(key, unsigned) };
}

/** The receiver that this target's `params` name, in a rotation that ends a minute after noon. */
export async function receiverOf({ target }: CheckContext) {
  const { createReceiver } = await import(`../receivers/${target?.params.receiver}.ts`);
  const handedOn: Parameters<Settings['handOn']>[0][] = [];
  const settings: Settings = {
    key: 'new key',
    formerKey: { key: 'old key', until: NOON + 60 },
    handOn: (event) => handedOn.push(event),
  };
  return { receive: createReceiver(settings) as Receiver, handedOn };
}
