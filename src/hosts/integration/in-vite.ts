// Stands for `upheld/astro` in a content config or a page, where Vite would otherwise compile all of Upheld.
export { upheldLoader } from './loader.ts';

/** For a page that imports Astro's config. The real integration is running already. */
export default () => ({ name: 'upheld', hooks: {} });
