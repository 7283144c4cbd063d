import { enableArrivals } from './citations/arrival.ts';
import { enableCopying } from './citations/copy.ts';
import { enableDisclosures } from './disclosures.ts';
import { on } from './dom.ts';
import { enableNavigation } from './navigation.ts';
import { enablePreviews } from './preview.ts';
import { enableSearch } from './search-dialog.ts';
import { enableWideContent } from './wide-content.ts';

on('click', '.upheld-theme', () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  localStorage.setItem('upheld-theme', dataset.theme);
});

enableDisclosures();
enableCopying();
enableArrivals();
enableNavigation();
enablePreviews();
enableSearch();
enableWideContent();
