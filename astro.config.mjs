import { env } from 'node:process';
import { defineConfig } from 'astro/config';
import upheld from 'upheld/astro';

env.ASTRO_TELEMETRY_DISABLED = '1';

export default defineConfig({ integrations: [upheld()] });
