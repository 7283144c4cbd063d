import { type Diagnostic, warning } from '../../../model/diagnostic.ts';
import type { Report } from '../../../model/report.ts';

const CODE = 'being-checked';

export const beingChecked = (cause: string): Diagnostic =>
  warning('being-checked', `${cause}, so these results may be out of date.`, 'They are being checked again.');

export const isBeingChecked = ({ diagnostics }: Report): boolean => diagnostics.some(({ code }) => code === CODE);
