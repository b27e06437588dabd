id: chef-english
artefact: chef-english.csv
context:
  script: chef.txt
