"""Pictures, video and sound, as they are displayed."""
