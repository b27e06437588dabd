id: ward-english
artefact: ward-english.csv
context:
  script: ward.txt
