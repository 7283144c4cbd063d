export { verifyAttestation, type AttestationOptions } from '../attestation/verify-bundle.ts';
export type { Coverage, Evidence, ReadOptions, Sbom, SbomPackage, Scan, ScanResult, XmlElement } from './readers.ts';
export type { DockerImage, DockerInstruction, Dockerfile, DockerStage } from './formats/dockerfile/types.ts';
export type { HclBlock, HclBody } from './formats/hcl/types.ts';
export type { TrackedFile } from './tracked/types.ts';
export { requireFresh, type Freshness } from './require-fresh.ts';
export { holdsSecret, isSecretName } from './holds-secret.ts';
export { requirePresent } from './require-present.ts';
export type { TestCase } from './test-case.ts';
export { dockerRun, type DockerRun, type Mount } from './configuration/docker-run.ts';
export { seccompAllows } from './configuration/seccomp.ts';
export {
  artifactRetention,
  workflowPermissions,
  workflowTriggers,
  type ArtifactUpload,
} from './configuration/workflows/helpers.ts';
export type { Permissions } from './configuration/workflows/parts.ts';
export type { Workflow, WorkflowJob, Workflows, WorkflowStep } from './configuration/workflows/types.ts';
export type { Compose, ComposePort, ComposeService, ComposeVolume } from './configuration/compose/types.ts';
export type {
  Kubernetes,
  KubernetesContainer,
  KubernetesObject,
  KubernetesPod,
  SecurityContext,
} from './configuration/kubernetes/types.ts';
