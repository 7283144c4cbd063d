/** An address in the published site, or one relative to the site's root where none is configured. */
export const siteLink = (siteUrl: string | undefined, relative: string): string =>
  siteUrl ? `${siteUrl.replace(/\/+$/, '')}/${relative}` : relative;
