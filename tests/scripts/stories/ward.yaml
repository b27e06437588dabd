id: ward
artefact: ward.csv
context:
  script: ward.txt
