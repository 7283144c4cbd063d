import { messageOf } from '../../../model/diagnostic.ts';

/** A typesetter's error goes on to quote the source. */
export const firstLine = (error: unknown): string => messageOf(error).trim().split('\n')[0]?.slice(0, 200) ?? '';
