id: cleaner
artefact: cleaner.md
context:
  script: cleaner.fountain
