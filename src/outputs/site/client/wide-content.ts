import { nowAndOnUpdate } from './dom.ts';

/** A drawing shrinks no further than this, and then scrolls. */
const SMALLEST_SCALE = 0.75;

/** On a long page, a search by tag or class is quicker than one by selector. */
const inProse = <Found extends Element = HTMLElement>(found: HTMLCollection, selector = '*') =>
  [...found].filter((one): one is Found => one.matches(`.upheld-prose :is(${selector}):not(.upheld-footer *)`));

/** Measuring a part that a long page has not laid out yet would lay it out. */
const isLaidOut = (box: Element) => box.checkVisibility({ contentVisibilityAuto: true });

/** Safari leaves a box that scrolls sideways out of reach of the keyboard. */
function makeScrollersFocusable(): void {
  const boxes = [
    ...inProse(document.getElementsByTagName('pre')),
    ...inProse(document.getElementsByTagName('table')),
    ...inProse(document.getElementsByTagName('math'), '.long'),
    ...inProse(document.getElementsByClassName('picture')),
    ...inProse(document.getElementsByClassName('maths display')),
  ].filter(isLaidOut);
  for (const box of boxes.filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)) box.tabIndex = 0;
}

/** Paper does not scroll. The styles shrink a formula whose widest piece would not fit, for which they need its width. */
function measureFormulas(formulas: MathMLElement[]): void {
  for (const { style } of formulas) style.width = 'min-content';
  const widths = formulas.map((math) => math.scrollWidth / parseFloat(getComputedStyle(math).fontSize));
  formulas.forEach(({ style }, index) => {
    style.width = '';
    if (widths[index]) style.setProperty('--ems', widths[index].toFixed(1));
  });
}

/** Only the browser knows the size of an SVG file. One that the author gave a width keeps it. */
async function keepReadable(image: HTMLImageElement): Promise<void> {
  await image.decode().catch(() => undefined);
  const narrowest = image.naturalWidth * SMALLEST_SCALE;
  if (narrowest < 300 || image.closest('.picture')) return;
  const picture = document.createElement('span');
  picture.className = 'picture';
  image.replaceWith(picture);
  picture.append(image);
  image.style.minWidth = `${narrowest}px`;
  makeScrollersFocusable();
}

export function enableWideContent(): void {
  const unmeasured = () =>
    inProse<MathMLElement>(document.getElementsByTagName('math'), '.maths.display *, .long').filter(
      ({ style }) => !style.getPropertyValue('--ems'),
    );
  nowAndOnUpdate(() => {
    measureFormulas(unmeasured().filter(isLaidOut));
    makeScrollersFocusable();
    const drawings = inProse<HTMLImageElement>(document.images, '[src*=".svg" i]:not([width], [height], table *)');
    for (const image of drawings) void keepReadable(image);
  });
  for (const type of ['resize', 'scrollend']) addEventListener(type, makeScrollersFocusable);
  addEventListener('beforeprint', () => measureFormulas(unmeasured()));
}
