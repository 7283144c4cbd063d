/** `12,345`, as `toLocaleString` would give, whose first call takes 15 ms. */
export const grouped = (value: number): string =>
  value < 1000 ? String(value) : String(value).replace(/(?<=^\d+)(?=(\d{3})+(\.|$))/g, ',');
