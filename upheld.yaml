title: Upheld
docs: ['docs/**/*.md', '!docs/examples/**']
