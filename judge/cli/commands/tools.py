from judge.cli import options
from judge.cli.output import print_json, print_table
from judge.cli.signatures import DataFlags


def tools(flags: DataFlags, as_json: options.AsJson = False) -> None:
    """List the evidence tools."""
    from judge.evidence.registry import all_tools

    if as_json:
        print_json([tool.describe() for tool in all_tools()])
    else:
        rows = [(tool.name, ", ".join(tool.schema["properties"]), tool.description) for tool in all_tools()]
        print_table(("tool", "arguments", "gives"), rows)
