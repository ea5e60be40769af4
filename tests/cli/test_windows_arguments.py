from pnp.cli.windows_arguments import expand_paths
from tests.projects import write


def test_paths_are_expanded_and_text_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a.txt": "", "b.txt": ""}))
    monkeypatch.setenv("DECK", "rush")
    text = ["--only", "*", "--odds=a*", "--substitute", "~=$DECK"]
    assert expand_paths(["*.txt", *text, "--deck", "$DECK"]) == [
        *("a.txt", "b.txt", *text, "--deck", "rush")
    ]
