id: courier
artefact: courier.csv
context:
  script: courier.txt
