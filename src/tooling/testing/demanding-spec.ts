import { project } from './project.ts';
import { builtOnce } from './showcase.ts';

const SUM = Array.from({ length: 24 }, (_, index) => `a_{${index}} x^{${index}}`).join(' + ');
const LONG = String.raw`${SUM} \le 4096`;
const ROWS = String.raw`\begin{align} y &= ${SUM.slice(0, 250).replace(/ \+[^+]*$/, '')} \le 512 \label{eq:rows} \\ z &= 2 \end{align}`;
const DIAGRAM = `flowchart LR\n  ${[...'ABCDEFGH'].map((step) => `${step}[Stage ${step} of the line]`).join(' --> ')}`;
const CODE = 'relay --listen 127.0.0.1:8080 --queue main';
const NOTE = 'The operator starts the relay by hand, and reads its first lines before any traffic is let in. '.repeat(
  2,
);

const MARKDOWN = String.raw`# Limits of $E=mc^2$

See $\eqref{eq:sum}$ and \eqref{eq:rows}, so $x < \eqref{eq:sum}$. Read [the steps](#md.steps).

## Rates in ~~bits~~ $\lambda^2$

:::requirement[The rate $r^2$ of ${'`send`'}]{id="md.rate"}
The sum $${LONG}$ MUST hold. The mark $\color{navy}{m} \rule{1em}{0.5em}$ MUST show.

$$
\begin{equation} ${LONG} \label{eq:sum} \end{equation}
$$
:::

$$
${ROWS}
$$

:::requirement[Steps]{id="md.steps"}
The relay MUST take these steps:

1. Open
2. Send

| Step | Limit |
|---|---|
| Open | 5 s |

${'```'}yaml title="relay.yaml"
port: 8080
${'```'}
:::

${'```'}mermaid
${DIAGRAM}
${'```'}

![Plan](plan.svg)

<table><tr><td><pre>${CODE}</pre></td><td>${NOTE}</td></tr></table>

| ID | Text | Minimum | Typical | Maximum |
|---|---|---|---|---|
| **M1.1** | The supply MUST stay in range. | | 3.3 V | 3.6 V |

<figure id="wiring"><figcaption>How it is wired</figcaption></figure>
`;

const ASCIIDOC = String.raw`= Limits of latexmath:[E=mc^2]
:stem: latexmath

See stem:[\eqref{eq:sum}] and \eqref{eq:rows}, so stem:[x < \eqref{eq:sum}].footnote:[First] Read <<adoc.steps>>.

== Rates in [.line-through]#bits# stem:[\lambda^2]footnote:[Second]

[requirement,id=adoc.rate]
.The rate stem:[r^2] of ${'``send``'}footnote:[Third]
--
The sum stem:[${LONG}] MUST hold. The mark stem:[\color{navy}{m} \rule{1em}{0.5em}] MUST show.footnote:[Fourth]

[stem]
++++
\begin{equation} ${LONG} \label{eq:sum} \end{equation}
++++
--

[stem]
++++
${ROWS}
++++

[requirement,id=adoc.steps]
.Steps
--
The relay MUST take these steps:

. Open
. Send

|===
|Step |Limit

|Open |5 s
|===

.relay.yaml
[source,yaml]
----
port: 8080
----
--

[mermaid]
....
${DIAGRAM}
....

image::plan.svg[Plan]

|===
l|${CODE} |${NOTE}
|===

|===
|ID |Text |Minimum |Typical |Maximum

|*A1.1* |The supply MUST stay in range. | |3.3 V |3.6 V
|===

See <<sizes>>, <<layout>>, <<rfc9110>>, xref:parts.adoc#named[] and xref:markdown.md#wiring[].
`;

const PARTS = `= Parts

[#sizes]
.Frame sizes
|===
|Small |64
|===

[#layout]
.Board layout
image::plan.svg[]

[[named,The named paragraph]]
Some words.

[bibliography]
== References

* [[[rfc9110,RFC 9110]]] HTTP Semantics.
`;

const long = Array.from(
  { length: 400 },
  (_, index) => `r[long.${index}]\n${'It MUST hold in every case. '.repeat(30)}\n`,
);

/** The same hard constructs in Markdown and in AsciiDoc, and a long page. */
export const demandingSite = builtOnce(
  () =>
    project({
      'upheld.yaml': 'conventions: [table]\n',
      'spec/markdown.md': MARKDOWN,
      'spec/asciidoc.adoc': ASCIIDOC,
      'spec/parts.adoc': PARTS,
      'spec/long.md': `# Long\n\n${long.join('\n')}`,
      'spec/plan.svg':
        '<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="40"><text y="25">The plan of the hall</text></svg>',
    }),
  0,
);
