import { getEncoding } from 'encoding-sniffer/sniffer';
import { type SaxesAttributeNS, SaxesParser, type SaxesTagNS } from 'saxes';

const SVG = 'http://www.w3.org/2000/svg';
const XHTML = 'http://www.w3.org/1999/xhtml';
const XLINK = 'http://www.w3.org/1999/xlink';
const XMLNS = 'http://www.w3.org/2000/xmlns/';

const words = (list: string) => new Set(list.split(/\s+/));

const DRAWING_TAGS = words(`a animate animateMotion animateTransform circle clipPath defs desc ellipse filter
  foreignObject g image line linearGradient marker mask mpath path pattern polygon polyline radialGradient rect set
  stop style svg switch symbol text textPath title tspan use view`);
const FILTER_TAG = /^fe[A-Z]/;
/** Diagram editors write their labels in HTML. */
const LABEL_TAGS = words(`a b blockquote body br center code div em font h1 h2 h3 h4 h5 h6 hr i img li ol p pre s small
  span strike strong style sub sup table tbody td th thead tr u ul`);

const OWN_CONTENT = /^(#|data:image\/)/i;
const WEB_ADDRESS = /^(https?:|mailto:|[^:]*$)/i;
/** Illustrator names its namespaces by entities. A long or nested one could blow the file up, and stays undefined. */
const PLAIN_ENTITY = /<!ENTITY\s+([\w.-]+)\s+"([^"&<%]{0,200})"\s*>/g;

const isHandler = (name: string) => /^on/i.test(name);
const isAddress = (name: string) => /(^|:)(href|src)$/i.test(name);

function keepsElement({ uri, local, attributes }: SaxesTagNS): boolean {
  if (uri === XHTML) return LABEL_TAGS.has(local);
  // An animation can set any attribute, and so bring back one that was taken out.
  const animated = attributes.attributeName?.value.trim() ?? '';
  if (isHandler(animated) || isAddress(animated)) return false;
  return uri === SVG && (DRAWING_TAGS.has(local) || FILTER_TAG.test(local));
}

function keepsAttribute(tag: SaxesTagNS, { uri, name, local, value }: SaxesAttributeNS): boolean {
  if (uri === XMLNS || name === 'xml:space' || name === 'xml:lang') return true;
  if ((uri !== '' && uri !== XLINK) || isHandler(local)) return false;
  if (!isAddress(local)) return true;
  return (tag.local === 'a' ? WEB_ADDRESS : OWN_CONTENT).test(value.trim());
}

const escaped = (text: string, special: RegExp) => text.replace(special, (sign) => `&#${sign.charCodeAt(0)};`);

function startTag(tag: SaxesTagNS): string {
  const attributes = Object.values(tag.attributes)
    .filter((attribute) => keepsAttribute(tag, attribute))
    .map(({ name, value }) => ` ${name}="${escaped(value, /[&<>"\t\n\r]/g)}"`);
  return `<${tag.name}${attributes.join('')}${tag.isSelfClosing ? '/' : ''}>`;
}

/**
 * Writes an SVG file anew from the parts that draw, so that it runs no script when it is opened by itself.
 * Throws if it is not well-formed SVG, which a browser would not show either.
 */
export function sanitiseSvg(bytes: Uint8Array): Buffer {
  const parser = new SaxesParser({ xmlns: true });
  const parts: string[] = [];
  /** For each open element, whether it is kept. */
  const open: boolean[] = [];
  const write = (part: string) => void (open.at(-1) !== false && parts.push(part));
  const writeText = (text: string) => write(escaped(text, /[&<>]/g));

  parser.on('doctype', (doctype) => {
    for (const [, name = '', value = ''] of doctype.matchAll(PLAIN_ENTITY)) parser.ENTITIES[name] ??= value;
  });
  parser.on('opentag', (tag) => {
    if (open.length === 0 && (tag.uri !== SVG || tag.local !== 'svg')) throw new Error(`it lacks <svg xmlns="${SVG}">`);
    open.push(open.at(-1) !== false && keepsElement(tag));
    write(startTag(tag));
  });
  parser.on('closetag', (tag) => {
    if (!tag.isSelfClosing) write(`</${tag.name}>`);
    open.pop();
  });
  parser.on('text', writeText);
  parser.on('cdata', writeText);
  // A comment may hold the image's licence.
  parser.on('comment', (comment) => write(`<!--${escaped(comment, /[<>]/g)}-->`));
  parser.write(new TextDecoder(getEncoding(bytes, { defaultEncoding: 'utf-8' })).decode(bytes)).close();
  return Buffer.from(parts.join(''));
}
