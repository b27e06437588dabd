id: chef
artefact: chef.csv
context:
  script: chef.txt
