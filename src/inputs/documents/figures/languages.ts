/** Those in which a block of code stands for a picture. Only Mermaid is drawn. */
export const DIAGRAM_LANGUAGES = new Set(
  `a2s actdiag blockdiag bpmn bytefield d2 dbml ditaa dot erd graphviz mermaid nomnoml nwdiag packetdiag pikchr plantuml
  puml rackdiag seqdiag structurizr svgbob vega vegalite wavedrom`.split(/\s+/),
);
