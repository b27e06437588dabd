id: heir
artefact: heir.md
context:
  script: heir.fountain
