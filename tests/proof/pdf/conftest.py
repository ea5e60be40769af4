import pytest

from tests.projects import pnp


@pytest.fixture
def proof(tmp_path):
    """Proof a PDF through the command line, and give its findings."""

    def run(pdf, *flags):
        output = tmp_path / "marked.pdf"
        return pnp("-C", tmp_path, "proof", pdf, "-o", output, "--json", *flags).data["findings"]

    return run
