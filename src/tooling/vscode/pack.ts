import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { strToU8, zipSync } from 'fflate';
import { licencesOf } from '../packaging/licences.ts';

const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));
const manifest = { ...readJson('src/tooling/vscode/manifest.json'), version: readJson('package.json').version };
const { name, version, publisher, displayName, description, engines } = manifest;

const { outputFiles, metafile } = await build({
  entryPoints: ['src/tooling/vscode/extension.ts'],
  external: ['vscode'],
  bundle: true,
  minify: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  metafile: true,
  write: false,
});

const TYPES = { json: 'application/json', cjs: 'application/javascript', txt: 'text/plain', vsixmanifest: 'text/xml' };

/** A .vsix is a ZIP file in the Open Packaging Conventions. */
const files = {
  '[Content_Types].xml': `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
${Object.entries(TYPES)
  .map(([ending, type]) => `<Default Extension=".${ending}" ContentType="${type}"/>`)
  .join('\n')}
</Types>`,
  'extension.vsixmanifest': `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${name}" Version="${version}" Publisher="${publisher}"/>
    <DisplayName>${displayName}</DisplayName>
    <Description>${description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${engines.vscode}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>`,
  'extension/package.json': JSON.stringify(manifest, null, 2),
  'extension/extension.cjs': outputFiles.map(({ text }) => text).join(''),
  'extension/LICENSE.txt': readFileSync('LICENSE', 'utf8'),
  'extension/BUNDLED-LICENCES.txt': licencesOf(Object.keys(metafile.inputs)),
};

const [out = '.upheld/upheld.vsix'] = process.argv.slice(2);
mkdirSync(path.dirname(out), { recursive: true });
writeFileSync(out, zipSync(Object.fromEntries(Object.entries(files).map(([file, text]) => [file, strToU8(text)]))));
console.log(`Wrote ${out}`);
