import { check } from 'upheld';

check('link.frame', 'frames are short', async ({ evidence, expect }) => {
  expect((await evidence.json('evidence/link.json')).frame, 'frame').toBeLessThan(65536);
});

check('link.cipher', 'keys are long and fresh', { covers: ['use a short or long key', 'rotate the key'] }, async ({ evidence, expect }) => {
  expect((await evidence.json('evidence/link.json')).keyBits, 'key bits').toBe(256);
});

check('link.clear', 'there is no fallback', { covers: ['[MUST NOT](#keywords) fall back'] }, async ({ evidence, expect }) => {
  expect((await evidence.json('evidence/link.json')).fallback, 'fallback').toBe(false);
});

check('link.access', 'guests only read', async ({ evidence, expect }) => {
  expect((await evidence.json('evidence/link.json')).guest, 'rights').toEqual(['read']);
});

check('link.resend', 'it retries', async ({ evidence, expect }) => {
  expect((await evidence.json('evidence/link.json')).retries, 'retries').toBe(3);
});
