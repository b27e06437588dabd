"""What is judged: items, manifests, scripts and storyboards."""
