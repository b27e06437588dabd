from typing import Annotated

import typer

from judge.cli import options

commands = typer.Typer()


@commands.command()
@options.with_settings
def serve(
    flags: options.Flags,
    host: Annotated[str, typer.Option(help="Any address but loopback needs API keys.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
) -> None:
    """Run the service and its pages."""
    import uvicorn

    from judge.api.app import create_app
    from judge.loop.engine import Judge

    uvicorn.run(create_app(Judge(**flags)), host=host, port=port)
