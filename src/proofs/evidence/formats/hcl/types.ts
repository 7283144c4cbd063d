import type { Untyped } from '../../readers.ts';

export interface HclBody {
  /** A literal is its value, also inside a list or an object. Any other expression is unresolved. */
  attributes: Record<string, Untyped>;
  blocks: HclBlock[];
}

export interface HclBlock extends HclBody {
  /** Such as `main.tf resource.aws_s3_bucket.logs`. */
  id: string;
  type: string;
  labels: string[];
  /** Set for `dynamic "ingress" { … }`, which comes as the `ingress` block that it makes: what its `for_each` says. */
  forEach?: Untyped;
}
