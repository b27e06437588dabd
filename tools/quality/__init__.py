"""Technical faults of a picture: blur, noise, blocking, banding and exposure."""
