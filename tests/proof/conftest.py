import pytest

from pnp.jobs.proof import check_game
from pnp.project.workspace import Workspace
from tests.projects import project


@pytest.fixture
def run_proof(tmp_path):
    """Proof a game whose card.yaml has these layers, one to a line from line 2."""

    def run(*layers, rows=(["Name"], ["Ash"]), ruleset="", files=None):
        card = "layers:\n" + "".join(f"  - {{{layer}}}\n" for layer in layers)
        project(tmp_path, list(rows), card, ruleset, files)
        return check_game(Workspace(tmp_path).game("g"))[1]

    return run
