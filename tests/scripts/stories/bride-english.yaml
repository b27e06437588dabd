id: bride-english
artefact: bride-english.csv
context:
  script: bride.txt
