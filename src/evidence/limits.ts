const MIB = 2 ** 20;

/** Chosen so that the worst input within them fits a 512 MB heap. */
export const LIMITS = {
  fileBytes: 256 * MIB,
  textBytes: 32 * MIB,
  yamlOrTomlBytes: 4 * MIB,
  values: 2_000_000,
  depth: 200,
  yamlTokens: 500_000,
  yamlDocuments: 10_000,
  yamlAliases: 10_000,
  xmlBytes: 16 * MIB,
  xmlTags: 200_000,
  caseProperties: 1000,
  secretsInFile: 100_000,
  archiveBytes: 512 * MIB,
  archiveMembers: 50_000,
  archiveDepth: 4,
};

export const mebibytes = (bytes: number): string => `${bytes / MIB} MiB`;

export const counted = (count: number): string => count.toLocaleString('en');
