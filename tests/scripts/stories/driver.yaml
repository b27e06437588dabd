id: driver
artefact: driver.md
context:
  script: driver.fountain
