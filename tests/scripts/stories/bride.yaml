id: bride
artefact: bride.csv
context:
  script: bride.txt
