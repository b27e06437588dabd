"""What `shots`, `optical_flow` and `camera_motion` make of their feeds."""
