id: courier-english
artefact: courier-english.csv
context:
  script: courier.txt
