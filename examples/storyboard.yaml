id: storyboard
artefact: storyboard.csv
context:
  script: script.md
