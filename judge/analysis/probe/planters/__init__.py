"""One module per family of defects. The probe runs every `Planter` that it finds in them."""
