/** For the few strings of HTML and SVG that are made outside Astro's templates. */
export const escapeHtml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
