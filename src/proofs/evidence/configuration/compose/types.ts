import type { Untyped } from '../../readers.ts';
import type { Item } from '../item.ts';

/** In Compose's long spelling. A range of container ports is listed port by port. */
export interface ComposePort {
  target: number;
  /** A port or a range. Without it, Docker picks a port of the host. */
  published?: string;
  /** Without it, the port is open on every address of the host. */
  host_ip?: string;
  protocol: string;
  [field: string]: Untyped;
}

/** In Compose's long spelling. */
export interface ComposeVolume {
  /** Such as `bind`, `volume` or `tmpfs`. */
  type: string;
  source?: string;
  target: string;
  read_only: boolean;
  [field: string]: Untyped;
}

/** Its `id` is like `compose.yaml web`. */
export interface ComposeService extends Item {
  name: string;
  image?: string;
  user?: string;
  privileged?: boolean;
  read_only?: boolean;
  ports: ComposePort[];
  volumes: ComposeVolume[];
  environment: Record<string, string>;
  /** The networks and volumes that its file declares, as written. */
  topLevel: { networks?: Untyped; volumes?: Untyped };
}

export interface Compose {
  services: ComposeService[];
}
