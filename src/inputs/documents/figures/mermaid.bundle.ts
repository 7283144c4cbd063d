import mermaid from 'mermaid';

/** Throws for a diagram that is not well formed. */
export async function draw(source: string): Promise<{ svg: string; width: number; height: number }> {
  const { svg, width = 0, height = 0 } = await mermaid.render('diagram', source);
  return { svg, width, height };
}
