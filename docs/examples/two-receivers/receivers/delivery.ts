import { createHmac } from 'node:crypto';

export interface Delivery {
  id: string;
  body: string;
  /** In seconds, as every time here is. */
  sentAt: number;
  signature: string;
}

export interface Settings {
  key: string;
  formerKey?: { key: string; until: number };
  handOn(event: { body: string; id?: string }): void;
}

export type Receiver = (delivery: Delivery, now: number) => { status: number; reason?: string };

export const signatureOf = (key: string, { id, sentAt, body }: Omit<Delivery, 'signature'>): string =>
  createHmac('sha256', key).update(`${id}.${sentAt}.${body}`).digest('hex');
