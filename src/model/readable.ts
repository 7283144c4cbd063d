const pairsOf = (plain: string, small: string) => new Map([...plain].map((sign, index) => [sign, [...small][index]]));

const RAISED = pairsOf('0123456789+-−=()abcdefghijklmnoprstuvwxyz', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ');
const LOWERED = pairsOf('0123456789+-−=()aehijklmnoprstuvx', '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ');

function shifted(words: string, forms: Map<string, string | undefined>, sign: string): string {
  const small = [...words].map((one) => forms.get(one));
  if (small.every(Boolean)) return small.join('');
  return words.length === 1 ? sign + words : `${sign}(${words})`;
}

/** A superscript in plain text: `⁶`, or `^(N-1)` where Unicode lacks a sign. */
export const raised = (words: string): string => shifted(words, RAISED, '^');
export const lowered = (words: string): string => shifted(words, LOWERED, '_');

const SIGNS =
  /\\\([^]*?\\\)|\$\$[^$]+\$\$|\$[^$]+\$|\\([\\[\]^~${}])|([_^])\{([^{}]*)\}|\[((?:\\.|[^\\[\]])*)\]\(#(?:\\.|[^\\)])*\)/g;

const withoutSigns = (text: string): string =>
  text.replace(SIGNS, (all, escaped?: string, shift?: string, small = '', label?: string) => {
    if (shift) return (shift === '^' ? raised : lowered)(withoutSigns(small));
    return escaped ?? (label === undefined ? all : withoutSigns(label));
  });

/** A requirement's `text` as one line for a reader: `10^{6}` becomes 10⁶, and a cross-reference its label. */
export function readable(text: string): string {
  if (!text.includes('\n')) return text;
  return (text.endsWith('\n') ? withoutSigns(text) : text)
    .replace(/^(?:`{3,}(?:marked)?$|# |\| )| \|$/gm, '')
    .replace(/\s+/g, ' ')
    .trim();
}
