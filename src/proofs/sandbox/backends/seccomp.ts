import type { Need } from '../../../model/check.ts';
import { opensSockets, startsPrograms } from '../driver.ts';

/** Each call's number on x64 and on arm64. These are denied whatever a check needs. */
const FORBIDDEN = {
  // Other processes.
  ptrace: [101, 117],
  process_vm_readv: [310, 270],
  process_vm_writev: [311, 271],
  pidfd_getfd: [438, 438],
  kcmp: [312, 272],
  // Mounts and namespaces.
  mount: [165, 40],
  umount2: [166, 39],
  pivot_root: [155, 41],
  chroot: [161, 51],
  unshare: [272, 97],
  setns: [308, 268],
  open_tree: [428, 428],
  move_mount: [429, 429],
  fsopen: [430, 430],
  fsconfig: [431, 431],
  fsmount: [432, 432],
  fspick: [433, 433],
  mount_setattr: [442, 442],
  open_by_handle_at: [304, 265],
  // Keyrings, which no namespace separates.
  keyctl: [250, 219],
  add_key: [248, 217],
  request_key: [249, 218],
  // Operations of io_uring pass by this filter.
  io_uring_setup: [425, 425],
  io_uring_enter: [426, 426],
  io_uring_register: [427, 427],
  // The kernel itself.
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  syslog: [103, 116],
  acct: [163, 89],
  quotactl: [179, 60],
  init_module: [175, 105],
  finit_module: [313, 273],
  delete_module: [176, 106],
  kexec_load: [246, 104],
  kexec_file_load: [320, 294],
  reboot: [169, 142],
  swapon: [167, 224],
  swapoff: [168, 225],
};
const NUMBERS = { ...FORBIDDEN, socket: [41, 198], clone: [56, 220], clone3: [435, 435], fork: [57], vfork: [58] };

const ARCHITECTURES: Record<string, { column: number; audit: number }> = {
  x64: { column: 0, audit: 0xc000003e },
  arm64: { column: 1, audit: 0xc00000b7 },
};

const [EPERM, ENOSYS] = [1, 38];
const [AF_UNIX, AF_INET, AF_INET6, AF_NETLINK] = [1, 2, 10, 16];
const [CLONE_THREAD, CLONE_NEWUSER] = [0x10000, 0x10000000];

/** A denial, of every use of a call or of those whose first argument fits. */
interface SyscallRule {
  call: keyof typeof NUMBERS;
  errno?: number;
  when?: { mask?: number; equals: number } | { above: number };
}

function rulesFor(needs: Need[]): SyscallRule[] {
  const families = [
    ...(startsPrograms(needs) || opensSockets(needs) ? [AF_UNIX, AF_NETLINK] : []),
    ...(opensSockets(needs) ? [AF_INET, AF_INET6] : []),
  ];
  const otherFamilies = [...Array(AF_NETLINK + 1).keys()].filter((family) => !families.includes(family));
  const newProcesses: SyscallRule[] = [
    { call: 'fork' },
    { call: 'vfork' },
    { call: 'clone', when: { mask: CLONE_THREAD, equals: 0 } },
  ];
  return [
    ...Object.keys(FORBIDDEN).map((call) => ({ call }) as SyscallRule),
    // A filter cannot read clone3's flags; on ENOSYS the C library uses clone.
    { call: 'clone3', errno: ENOSYS },
    { call: 'clone', when: { mask: CLONE_NEWUSER, equals: CLONE_NEWUSER } },
    ...(startsPrograms(needs) ? [] : newProcesses),
    ...otherFamilies.map((equals): SyscallRule => ({ call: 'socket', when: { equals } })),
    { call: 'socket', when: { above: AF_NETLINK } },
  ];
}

/** The rules as the JSON profile that Docker and Podman take. */
export function seccompProfile(needs: Need[]): Buffer {
  const comparison = (when: NonNullable<SyscallRule['when']>) => {
    if ('above' in when) return { op: 'SCMP_CMP_GT', value: when.above };
    if (when.mask) return { op: 'SCMP_CMP_MASKED_EQ', value: when.mask, valueTwo: when.equals };
    return { op: 'SCMP_CMP_EQ', value: when.equals };
  };
  const syscalls = rulesFor(needs).map(({ call, errno = EPERM, when }) => ({
    names: [call],
    action: 'SCMP_ACT_ERRNO',
    errnoRet: errno,
    ...(when && { args: [{ index: 0, ...comparison(when) }] }),
  }));
  return Buffer.from(JSON.stringify({ defaultAction: 'SCMP_ACT_ALLOW', syscalls }));
}

type Instruction = [code: number, operand: number, skipIfTrue?: number, skipIfFalse?: number];
const [LOAD, AND, IF_EQUAL, IF_ABOVE, RETURN] = [0x20, 0x54, 0x15, 0x25, 0x06];
const [CALL_OFFSET, ARCHITECTURE_OFFSET, ARGUMENT_OFFSET] = [0, 4, 16];
const [KILL, ERRNO, ALLOW] = [0x80000000, 0x00050000, 0x7fff0000];
const LAST_NATIVE_CALL = 0x3fffffff;

function argumentTest(when: SyscallRule['when']): Instruction[] {
  if (!when) return [];
  if ('above' in when)
    return [
      [LOAD, ARGUMENT_OFFSET],
      [IF_ABOVE, when.above, 0, 1],
    ];
  return [
    [LOAD, ARGUMENT_OFFSET],
    [AND, when.mask ?? 0xffffffff],
    [IF_EQUAL, when.equals, 0, 1],
  ];
}

/** The rules as the classic BPF program that bubblewrap takes. */
export function seccompProgram(needs: Need[]): Buffer {
  const architecture = ARCHITECTURES[process.arch];
  if (!architecture) throw new Error(`there is no seccomp filter for ${process.arch}`);
  const program: Instruction[] = [
    // Calls of another ABI (i386, x32) have other numbers, and would pass every rule.
    [LOAD, ARCHITECTURE_OFFSET],
    [IF_EQUAL, architecture.audit, 0, 2],
    [LOAD, CALL_OFFSET],
    [IF_ABOVE, LAST_NATIVE_CALL, 0, 1],
    [RETURN, KILL],
  ];
  for (const { call, errno = EPERM, when } of rulesFor(needs)) {
    const number = NUMBERS[call][architecture.column];
    if (number === undefined) continue;
    const test = argumentTest(when);
    program.push([LOAD, CALL_OFFSET], [IF_EQUAL, number, 0, test.length + 1], ...test, [RETURN, ERRNO | errno]);
  }
  program.push([RETURN, ALLOW]);

  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, operand, skipIfTrue = 0, skipIfFalse = 0], index) => {
    bytes.set([code, 0, skipIfTrue, skipIfFalse], index * 8);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}
