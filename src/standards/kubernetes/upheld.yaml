title: Kubernetes workloads

params:
  files:
    description: The manifests. YAML files of other kinds are passed over.
    type: array
    minItems: 1
    items: { type: string, minLength: 1 }
    default:
      - '**/*.{yaml,yml}'
      - '**/{k8s,kube,kubernetes,deploy,manifests}/**/*.json'
      - '.{k8s,kubernetes,deploy}/**/*.{yaml,yml}'
      - '!**/{node_modules,vendor,testdata}/**'
      - '!checks/controls/**'
      - '!**/{upheld,pnpm-lock,compose,docker-compose}{,.*}.{yaml,yml}'
      - '!.github/workflows/**'
  pinBy:
    description: With `tag`, any tag but `latest` will do.
    enum: [digest, tag]
    default: digest
  limits:
    description: The resources that each container must limit.
    type: array
    minItems: 1
    items: { type: string, minLength: 1 }
    default: [cpu, memory]
