"""Run as a module, this is `judge` with the real tools and no model."""

from judge.cli.main import main
from judge.loop import engine
from tests.support.models import RulesOnly

if __name__ == "__main__":
    engine.choose_models = lambda *_: [RulesOnly()]
    main()
