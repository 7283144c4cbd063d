import { defineConfig } from 'astro/config';
import upheld from 'upheld/astro';

export default defineConfig({ integrations: [upheld()] });
