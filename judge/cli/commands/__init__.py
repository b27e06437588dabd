"""Each module here has a `commands = typer.Typer()`, and imports what is heavy only inside its commands."""
