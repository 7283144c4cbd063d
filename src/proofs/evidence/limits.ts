const MIB = 2 ** 20;

/** Chosen so that what real tools write within them fits a 512 MB heap. */
export const LIMITS = {
  fileBytes: 256 * MIB,
  textBytes: 128 * MIB,
  tableBytes: 64 * MIB,
  yamlOrTomlBytes: 16 * MIB,
  /** A Dockerfile, or an HCL, INI, .env or properties file. */
  settingsBytes: 4 * MIB,
  /** Variables that hold each other could otherwise double a value on every line. */
  dockerValue: 100_000,
  values: 5_000_000,
  depth: 200,
  yamlTokens: 2_500_000,
  yamlNodes: 400_000,
  yamlDocuments: 10_000,
  yamlAliases: 10_000,
  xmlBytes: 512 * MIB,
  xmlElements: 1_000_000,
  xmlAttributes: 3_000_000,
  /** Of what is kept of an XML file, which leaves out a report's logs. */
  xmlCharacters: 100_000_000,
  caseProperties: 1000,
  secretsInFile: 100_000,
  archiveBytes: 512 * MIB,
  archiveMembers: 50_000,
  archiveDepth: 4,
};

export const mebibytes = (bytes: number): string => `${bytes / MIB} MiB`;

export const counted = (count: number): string => count.toLocaleString('en');
