import { defineConfig } from 'astro/config';
import upheld from 'upheld/astro';

process.env.ASTRO_TELEMETRY_DISABLED = '1';

export default defineConfig({ integrations: [upheld()] });
