import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { project } from '../../../tooling/testing/project.ts';
import { markdownRequirement } from '../../../tooling/testing/specs.ts';
import { sanitiseSvg } from './sanitise-svg.ts';

const svg = (inside, attributes = '') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"${attributes}>${inside}</svg>`;
const label = (html) => `<foreignObject><div xmlns="http://www.w3.org/1999/xhtml">${html}</div></foreignObject>`;
const sanitised = (text, encoding) => String(sanitiseSvg(Buffer.from(text, encoding)));

test.each([
  ['a script', svg('<script>run()</script><g/>'), svg('<g/>')],
  ['a script with a prefix', svg('<s:script xmlns:s="http://www.w3.org/2000/svg">run()</s:script>'), svg('')],
  ['a handler', svg('<g onclick="run()"/>', ' onload="run()"'), svg('<g/>')],
  ['a link to script', svg('<a href=" java&#9;script:run()"/><a xlink:href="JavaScript:run()"/>'), svg('<a/><a/>')],
  ['an animated link', svg('<a><set attributeName="xlink:href" to="javascript:run()"/></a>'), svg('<a></a>')],
  ['a frame in a label', svg(label('<iframe srcdoc="run()"/><img onerror="run()"/>')), svg(label('<img/>'))],
  ['a remote image', svg('<image href="https://example.invalid/a.png"/>'), svg('<image/>')],
  ['a transform', `<?xml-stylesheet type="text/xsl" href="#x"?>${svg('')}`, svg('')],
  ['a default attribute', `<!DOCTYPE svg [<!ATTLIST svg onload CDATA "run()">]>${svg('')}`, svg('')],
])('%s is taken out', (_, written, expected) => {
  expect(sanitised(written)).toBe(expected);
});

test('what draws is kept, as editors save it', () => {
  const drawing = svg(
    '<!-- CC0 --><style>.a{fill:red}</style><filter id="f"><feBlend/></filter><use xlink:href="#f"/>' +
      '<image href="data:image/png;base64,AAAA"/><a href="https://example.invalid/"><text>Größe</text></a>' +
      label('<b style="color:red">Pump</b>'),
    ' viewBox="0 0 9 9"',
  );
  expect(sanitised(drawing)).toBe(drawing);
  expect(sanitised(`\ufeff${drawing}`, 'utf16le')).toBe(drawing);
  expect(sanitised(`<?xml version="1.0" encoding="ISO-8859-1"?>${drawing}`, 'latin1')).toBe(drawing);
  expect(sanitised('<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg">]><svg xmlns="&ns;"/>')).toBe(
    '<svg xmlns="http://www.w3.org/2000/svg"/>',
  );
});

test('no route brings the script of an SVG into the site', async () => {
  const files = [
    'spec/shown.svg',
    'spec/linked.SVG',
    'vendor/rules/imported.svg',
    'public/rooted.svg',
    'logo.svg',
    'back.svg',
  ];
  const { root, json, read } = project({
    ...Object.fromEntries(files.map((file) => [file, svg('<script>run()</script><g/>')])),
    'spec/broken.svg': svg('<script>run()'),
    'spec/main.md': `${markdownRequirement('a')}![A](shown.svg) [B](linked.SVG) ![C](/rooted.svg) ![D](broken.svg)`,
    'vendor/rules/main.md': `${markdownRequirement('b')}![E](imported.svg)`,
    'extra.css': 'h1 { background: url(back.svg) }',
    'upheld.yaml': {
      standards: { rules: { folder: 'vendor/rules' } },
      site: { logo: 'logo.svg', css: ['extra.css'], public: 'public' },
    },
  });
  const { report } = await json('build');
  const ignore = ['dist/badges/**', 'dist/_upheld/favicon.svg'];
  const copies = globSync('dist/**/*.{svg,SVG}', { cwd: root, ignore });
  expect(copies.map((file) => path.basename(file))).toEqual(
    expect.arrayContaining([
      'shown.svg',
      'linked.SVG',
      'imported.svg',
      'rooted.svg',
      'logo.svg',
      expect.stringMatching(/^custom-/),
    ]),
  );
  for (const file of copies) expect(read(file), file).toBe(svg('<g/>'));
  expect(report.diagnostics).toContainEqual(
    expect.objectContaining({ code: 'site-file-left-out', file: 'spec/broken.svg' }),
  );
});
