id: tenant
artefact: tenant.md
context:
  script: tenant.fountain
