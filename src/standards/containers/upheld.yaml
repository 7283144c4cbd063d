title: Containers

params:
  dockerfiles:
    description: The Dockerfiles.
    type: array
    minItems: 1
    items: { type: string, minLength: 1 }
    default:
      - '**/{Dockerfile,Containerfile,dockerfile}'
      - '**/{Dockerfile,Containerfile}[._-]*'
      - '**/*[._-]{Dockerfile,Containerfile}'
      - '**/*.dockerfile'
      - '.docker/**/Dockerfile*'
      - '!**/*.{dockerignore,md,txt,json,yaml,yml}'
      - '!**/{node_modules,vendor,testdata}/**'
      - '!checks/controls/**'
  composeFiles:
    description: The compose files.
    type: array
    minItems: 1
    items: { type: string, minLength: 1 }
    default:
      - '**/*compose*.{yaml,yml}'
      - '**/{compose,docker-compose}/*.{yaml,yml}'
      - '**/docker-stack*.{yaml,yml}'
      - '.docker/**/*compose*.{yaml,yml}'
      - '!**/.github/workflows/**'
      - '!**/{node_modules,vendor,testdata}/**'
      - '!checks/controls/**'
  pinBy:
    description: With `tag`, any tag but `latest` will do.
    enum: [digest, tag]
    default: digest
