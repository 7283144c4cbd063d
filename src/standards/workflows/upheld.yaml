title: GitHub workflows

params:
  files:
    description: The workflows.
    type: array
    minItems: 1
    items: { type: string, minLength: 1 }
    default:
      - '.github/workflows/*.{yml,yaml}'
