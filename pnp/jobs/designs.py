"""`pnp designs`: the ready designs that a project can start from."""

from pnp.jobs.report import Report
from pnp.scaffold.ready_designs import ready_designs


def list_designs() -> Report:
    designs = ready_designs()
    rows = [{"name": n, "description": d.description, "size": d.size} for n, d in designs.items()]
    width = max(map(len, designs))
    lines = [f"{name:{width}}  {design.description}" for name, design in designs.items()]
    hint = "Start from one with: pnp new FOLDER --design NAME"
    return Report(data={"designs": rows}, summary=(*lines, hint))
