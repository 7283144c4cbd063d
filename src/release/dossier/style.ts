export const DOSSIER_STYLE = `
@page { size: A4; margin: 18mm 16mm; @bottom-right { content: 'Page ' counter(page) ' of ' counter(pages); font: 8pt system-ui, sans-serif; } }
html { color: #1b1f27; background: #fff; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.9rem; margin: 0; }
h2 { font-size: 1.35rem; margin: 2rem 0 0.5rem; border-bottom: 2px solid #1b1f27; }
h3 { font-size: 1.08rem; margin: 1.3rem 0 0.3rem; }
h1, h2, h3, .lead { break-after: avoid; }
p, ul { margin: 0.35rem 0; }
ul { padding-left: 1.2rem; }
a { color: #1d4ed8; }
code { font: 0.86em ui-monospace, monospace; white-space: pre-wrap; }
small { color: #4b5361; font-size: 0.88em; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; margin: 0.45rem 0; font-size: 0.9rem; }
th, td { border: 1px solid #c9ced8; padding: 0.2rem 0.4rem; text-align: left; vertical-align: top; }
td, blockquote, li { white-space: pre-wrap; }
th { background: #eef0f4; }
tr, img { break-inside: avoid; }
img { max-width: 100%; border: 1px solid #c9ced8; }
blockquote { margin: 0.45rem 0; padding: 0.15rem 0.8rem; border-left: 3px solid #8a93a3; }
pre { margin: 0.3rem 0; }
.quoted { table-layout: auto; font-size: 0.8rem; }
article { margin-top: 1.4rem; border-top: 1px solid #8a93a3; }
article h3 { margin-top: 0.6rem; }
.check { margin-top: 0.8rem; }
.verdict { font-size: 1.15rem; margin: 0.8rem 0; padding: 0.5rem 0.8rem; border: 2px solid; }
.good { color: #146c36; }
.partly, .unsure { color: #855400; }
.open { color: #6b3fa0; }
.bad { color: #b3151b; }
@media print { html { font-size: 9.5pt; } body { max-width: none; margin: 0; padding: 0; } .onward { display: none; } a { color: inherit; text-decoration: none; } }
`;
